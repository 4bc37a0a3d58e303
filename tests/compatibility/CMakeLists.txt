# What was written against a release must keep working. Nobody edits the folder of a release: if a
# test here fails, the library is wrong.
set(release "${CMAKE_CURRENT_SOURCE_DIR}/1.0")

function(clpp_add_compatibility_test name)
  add_test(NAME "1.0: ${name}" COMMAND ${ARGN})
  set_tests_properties("1.0: ${name}" PROPERTIES LABELS compatibility SKIP_RETURN_CODE 77 TIMEOUT 300
    ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
endfunction()

# clpp_add_released_example(<name> <path in examples/> <target of clpp>)
function(clpp_add_released_example name source clpp)
  add_executable(v1_${name} "${release}/examples/${source}")
  target_link_libraries(v1_${name} PRIVATE ${clpp} Threads::Threads)
  target_compile_definitions(v1_${name} PRIVATE EXAMPLES_DIR="${release}/examples")
  clpp_add_compatibility_test("example ${name}" v1_${name})
endfunction()

clpp_add_compatibility_test("the files are as released"
  "${CMAKE_COMMAND}" "-DRELEASE=${release}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_frozen.cmake")

# Of 1.1, a cache entry of format 2. A test of tests/faults reads it.
add_test(NAME "1.1: the files are as released" COMMAND "${CMAKE_COMMAND}"
  "-DRELEASE=${CMAKE_CURRENT_SOURCE_DIR}/1.1" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_frozen.cmake")
set_tests_properties("1.1: the files are as released" PROPERTIES LABELS compatibility)

add_executable(v1_names 1.0/headers.cpp 1.0/public_names.cpp)
target_link_libraries(v1_names PRIVATE clpp_strict Threads::Threads)
clpp_add_compatibility_test("every header and public name is there" v1_names)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # As the fake driver.
  add_executable(v1_cache_hit 1.0/cache_hit.cpp)
  target_link_libraries(v1_cache_hit PRIVATE clpp_strict)
  add_dependencies(v1_cache_hit fake_driver)
  clpp_add_compatibility_test("a cache entry of format 1 is a hit" v1_cache_hit
    "${PROJECT_BINARY_DIR}/tests/faults/vendors/" "${release}/cache"
    "${CMAKE_CURRENT_BINARY_DIR}/format_1")
endif()

file(GLOB sources RELATIVE "${release}/examples" "${release}/examples/*.cpp")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  clpp_add_released_example(${name} ${source} clpp_strict)
endforeach()

# Header-only, as 1.0 was. Each costs seconds to build, so CLPP_BUILD_HEADER_ONLY does the rest.
foreach(name overlap square)
  clpp_add_released_example(${name}_header_only ${name}.cpp clpp_strict_header_only)
endforeach()

clpp_add_released_example(embedded embedded/main.cpp clpp_strict)
clpp_embed_kernels(v1_embedded FILES 1.0/examples/embedded/kernels/collatz.cl
  NAMESPACE embedded_kernels HEADER embedded_kernels.hpp)

# These need another library. Today's example of the same name exists where that was found.
foreach(name with_boost_compute with_clblast with_opencl_hpp)
  if(TARGET ${name})
    clpp_add_released_example(${name} interop/${name}.cpp clpp_strict)
    target_link_libraries(v1_${name} PRIVATE ${name}_library)
  else()
    clpp_add_compatibility_test("example ${name}" v1_names)
    set_tests_properties("1.0: example ${name}" PROPERTIES DISABLED ON)
  endif()
endforeach()
