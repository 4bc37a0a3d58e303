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
