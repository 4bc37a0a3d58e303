# One program of translation units that meet clpp.hpp in different company. It is
# header-only, so that the bodies of clpp's functions meet that company too.
# tools/check-headers compiles each header alone, and tries the other compilers.
add_executable(neighbours main.cpp after_macros.cpp old_target.cpp)
target_link_libraries(neighbours PRIVATE clpp_strict_header_only)

find_file(CLPP_OPENCL_HPP CL/opencl.hpp PATHS ${OpenCL_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(CLPP_OPENCL_HPP)
  target_sources(neighbours PRIVATE after_opencl_hpp.cpp before_opencl_hpp.cpp)
  target_compile_definitions(neighbours PRIVATE WITH_OPENCL_HPP)
else()
  add_test(NAME "headers: beside opencl.hpp" COMMAND neighbours)
  set_tests_properties("headers: beside opencl.hpp" PROPERTIES DISABLED ON)
endif()

add_test(NAME "headers: translation units agree" COMMAND neighbours)
set_tests_properties("headers: translation units agree" PROPERTIES LABELS headers)

add_library(public_names OBJECT public_names.cpp)
target_link_libraries(public_names PRIVATE clpp_strict_header_only)
if(CLPP_COVERAGE) # So that a function counts even if no test calls it.
  target_compile_options(public_names PRIVATE -fkeep-inline-functions)
endif()

# Linked with a second file that has every header, so that a body that is missing or not inline shows.
add_executable(header_only_names all_headers.cpp)
target_link_libraries(header_only_names PRIVATE public_names clpp_strict_header_only Threads::Threads
  ${CMAKE_DL_LIBS})
add_test(NAME "headers: every public name links header-only" COMMAND header_only_names)
set_tests_properties("headers: every public name links header-only" PROPERTIES LABELS headers)

# Headers from before 2018 have no CL/cl_version.h, and define their versions themselves. These are
# the system's, made like those of OpenCL 1.2, beside a CL/cl_version.h that must stay unread.
find_path(CLPP_VERSIONED_HEADERS CL/cl_version.h PATHS ${OpenCL_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(CLPP_VERSIONED_HEADERS)
  foreach(header cl.h cl_platform.h)
    file(READ "${CLPP_VERSIONED_HEADERS}/CL/${header}" text)
    string(REPLACE "#include <CL/cl_version.h>" "#undef CL_VERSION_3_1
#define CL_VERSION_1_0 1\n#define CL_VERSION_1_1 1\n#define CL_VERSION_1_2 1" text "${text}")
    file(CONFIGURE OUTPUT old/CL/${header} CONTENT "@text@" @ONLY)
  endforeach()
  file(CONFIGURE OUTPUT old/CL/cl_version.h CONTENT "#error \"old headers lack this file\"\n")
  add_library(old_headers OBJECT old_headers.cpp)
  target_include_directories(old_headers SYSTEM BEFORE PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/old")
  target_link_libraries(old_headers PRIVATE clpp_strict_header_only)
endif()
