set(CLPP_BOUND_TEST_KERNELS "" CACHE PATH
  "For a machine without libclang: a copy of tests/bindings/clpp_bound/bindings_tests from a build with it")
set(CLPP_LAYOUT_SEED 1 CACHE STRING "The seed of the random structs in tests/bindings")

if(NOT CLPP_BOUND_TEST_KERNELS AND NOT CLPP_BINDGEN_EXECUTABLE AND NOT TARGET clpp-bindgen)
  clpp_skip_test("bindings: all" "they need libclang, or CLPP_BOUND_TEST_KERNELS")
  return()
endif()

set(random "${CMAKE_CURRENT_BINARY_DIR}/random")
add_executable(make_random_structs make_random_structs.cpp)
target_compile_features(make_random_structs PRIVATE cxx_std_20)
target_compile_options(make_random_structs PRIVATE ${warnings})
add_custom_command(OUTPUT "${random}/random.cl" "${random}/random_structs.inc"
  COMMAND make_random_structs "${random}" ${CLPP_LAYOUT_SEED} DEPENDS make_random_structs VERBATIM)

clpp_add_suite(bindings bound_test.cpp constants_test.cpp devices_test.cpp layout_test.cpp
  "${random}/random_structs.inc")
target_include_directories(bindings_tests PRIVATE . "${random}")

if(CLPP_BOUND_TEST_KERNELS)
  file(GLOB_RECURSE sources "${CLPP_BOUND_TEST_KERNELS}/*.cpp")
  target_sources(bindings_tests PRIVATE ${sources})
  target_include_directories(bindings_tests PRIVATE "${CLPP_BOUND_TEST_KERNELS}")
  clpp_skip_test("bindings: the generator" "it needs libclang")
  return()
endif()

clpp_bind_kernels(bindings_tests FILES kernels/features.cl INCLUDE_DIRECTORIES kernels/include
  OPTIONS -DREAL=float -DSOLID=7 -DSHAPES=2 "-DGRAVITY=(0 - 10)")
clpp_bind_kernels(bindings_tests FILES kernels/images.cl "${random}/random.cl")
clpp_bind_kernels(bindings_tests FILES kernels/own.cl
  TYPES particle=mine::particle TYPE_HEADERS own_types.hpp)
clpp_bind_kernels(bindings_tests FILES kernels/optional.cl OPTIONS -DWEIGHT=int ASSUME_DEFINED WITH_RARE)
clpp_bind_kernels(bindings_tests FILES kernels/constants.cl kernels/first.cl kernels/odd.cl
  INCLUDE_DIRECTORIES kernels/include OPTIONS -DSTRIDE=1)
clpp_bind_kernels(bindings_tests FILES kernels/second.cl INCLUDE_DIRECTORIES kernels/include NAMESPACE other)

target_sources(bindings_tests PRIVATE namesakes/namesakes_test.cpp)
foreach(name audio video)
  add_library(namesake_${name} STATIC namesakes/library.cpp)
  target_link_libraries(namesake_${name} PRIVATE clpp_strict)
  target_compile_definitions(namesake_${name} PRIVATE LIBRARY=${name})
  clpp_bind_kernels(namesake_${name} FILES namesakes/${name}/kernels.cl)
  clpp_embed_kernels(namesake_${name} FILES namesakes/${name}/kernels.cl NAMESPACE sources HEADER embedded.hpp)
  target_link_libraries(bindings_tests PRIVATE namesake_${name})
endforeach()

find_package(Python3 COMPONENTS Interpreter QUIET)
if(NOT Python3_FOUND OR NOT TARGET clpp-bindgen OR NOT UNIX)
  clpp_skip_test("bindings: the generator" "it needs Python, and clpp-bindgen on a POSIX system")
  return()
endif()
set(environment "BINDGEN=$<TARGET_FILE:clpp-bindgen>" "CXX=${CMAKE_CXX_COMPILER}" "CMAKE=${CMAKE_COMMAND}"
  "OPENCL_INCLUDES=$<TARGET_PROPERTY:OpenCL::OpenCL,INTERFACE_INCLUDE_DIRECTORIES>")
foreach(part generator project reading)
  add_test(NAME "bindings: the ${part}" COMMAND "${CMAKE_COMMAND}" -E env ${environment}
    "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py")
  set_tests_properties("bindings: the ${part}" PROPERTIES LABELS compiler TIMEOUT 300)
endforeach()
