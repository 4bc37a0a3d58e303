# Builds the project in embed/ with awkward files in an awkward folder, then changes an included one.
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

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${project}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

run("${CMAKE_COMMAND}" -S . -B build -G "${GENERATOR}" "-DCMAKE_CXX_COMPILER=${COMPILER}"
  "-DCLPP=${CLPP}" "-DOPENCL_INCLUDES=${OPENCL_INCLUDES}")
run("${CMAKE_COMMAND}" --build build)
run(build/compare)

file(WRITE "${project}/lib é/sub/last.h" "int after;")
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
