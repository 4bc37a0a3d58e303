# clpp_add_example(<name> <sources>...)
function(clpp_add_example name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE clpp_strict Threads::Threads)
  target_compile_definitions(${name} PRIVATE EXAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  clpp_test_as_example(${name})
endfunction()

find_package(Threads REQUIRED)

# Each source file here is an example; one that needs more has a folder.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  clpp_add_example(${name} "${source}")
endforeach()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

foreach(size 0 1 128 1000003 67108864)
  add_test(NAME "example: vec_add ${size}" COMMAND vec_add ${size})
  set_tests_properties("example: vec_add ${size}" PROPERTIES LABELS examples TIMEOUT 300)
endforeach()
# A simulator has too little memory for this one. Refusing a smaller size is a failure.
set_tests_properties("example: vec_add 67108864" PROPERTIES
  SKIP_REGULAR_EXPRESSION "that the device can allocate at once")
