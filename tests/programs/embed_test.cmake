# Builds the project in embed/ with awkward files in an awkward folder, then changes some.
set(project "${WORK}/my project")
file(REMOVE_RECURSE "${WORK}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/embed/" DESTINATION "${project}")

# Every byte but NUL, then more than MSVC takes in a string literal.
foreach(code RANGE 1 255)
  string(ASCII ${code} byte)
  string(APPEND bytes "${byte}")
endforeach()
string(REPEAT "// )\" ]==] ;\${x} @y@ \\x41 \n" 3000 long)
file(WRITE "${project}/kernels/2 main.cl" "#include \"wide.utf16\"\r\n# inc\\\nlude /**/ <deep.h>
// #include \"loop.cl\"\n#include <not_there.h>\n/* ${bytes} */\n${long}")
file(WRITE "${project}/kernels/ü 😀.h" "int u;")
file(WRITE "${project}/kernels/empty.cl" "")
file(WRITE "${project}/kernels/loop.cl" "#include \"loop.cl\"")
file(WRITE "${project}/lib é/deep.h" "#include \"sub\\last.h\"")
file(WRITE "${project}/lib é/sub/last.h" "int before;")

# Links, whose ".." and neighbours are those of the place that they lead to or lie in.
file(WRITE "${project}/far/away/once.h" "#pragma once\n#include \"../up.h\"\n")
file(WRITE "${project}/far/up.h" "int right;")
file(WRITE "${project}/kernels/up.h" "int wrong;")
file(CREATE_LINK ../far/away "${project}/kernels/link" SYMBOLIC)
file(CREATE_LINK ../far/away/once.h "${project}/kernels/twin.h" SYMBOLIC)
file(WRITE "${project}/kernels/links.cl" "#include \"link/once.h\"\n#include \"twin.h\"
#include \"../../my project/kernels/link/../up.h\"\n#include \"shadowed.h\"")
file(WRITE "${project}/lib é/shadowed.h" "int far;")

# What the driver must preprocess itself, and two headers of one name.
file(WRITE "${project}/kernels/computed.cl" "#define QUOTE(x) #x\n#define WHICH \"value.txt\"
kernel void k(global int* out) { *out = 0\n#include QUOTE(named.h)\n#include \"link/user.h\"
#include <next.h>\n#include \"util.h\"\n+ OTHER; }")
file(WRITE "${project}/kernels/named.h" "+ 1")
file(WRITE "${project}/far/away/user.h" "#include WHICH")
file(WRITE "${project}/far/away/value.txt" "+ 20")
file(WRITE "${project}/lib é/next.h" "#include_next <next.h>")
file(WRITE "${project}/more/next.h" "+ 300")
file(WRITE "${project}/kernels/util.h" "#pragma once\n+ 4000")
file(WRITE "${project}/other/kernels/util.h" "#pragma once\n#define OTHER 50000")
file(WRITE "${project}/other/kernels/other.cl" "#include \"util.h\"")
file(WRITE "${project}/kernels/same.cl" "#include \"util.h\"")
file(WRITE "${project}/other/other.cpp" "#include \"other_kernels.hpp\"
clpp::source other() { return other_kernels::other_cl; }")
file(WRITE "${project}/other/CMakeLists.txt" "add_library(other OBJECT other.cpp)
clpp_embed_kernels(other FILES kernels/other.cl)")

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${project}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

execute_process(WORKING_DIRECTORY "${project}" COMMAND_ERROR_IS_FATAL ANY
  COMMAND "${CMAKE_COMMAND}" -S . -B build -G "${GENERATOR}" "-DCMAKE_CXX_COMPILER=${COMPILER}"
    "-DCMAKE_CXX_FLAGS=${FLAGS}" "-DCMAKE_CXX_STANDARD=${STANDARD}" "-DCLPP=${CLPP}"
    "-DOPENCL_INCLUDES=${OPENCL_INCLUDES}" "-DLIBRARIES=${LIBRARIES}")
run("${CMAKE_COMMAND}" --build build)
run(build/compare)

file(WRITE "${project}/lib é/sub/last.h" "int after;")
run("${CMAKE_COMMAND}" --build build)
run(build/compare)

file(WRITE "${project}/kernels/shadowed.h" "int near;")
run("${CMAKE_COMMAND}" --build build)
run(build/compare)

set(header "${project}/build/clpp_embedded/compare/sub/kernels.hpp")
file(TIMESTAMP "${header}" before "%s")
run("${CMAKE_COMMAND}" -E sleep 1)
run("${CMAKE_COMMAND}" --build build)
file(TIMESTAMP "${header}" after "%s")
if(NOT before EQUAL after)
  message(FATAL_ERROR "The header was made again although nothing had changed.")
endif()
