# Each folder with a CMakeLists.txt is a benchmark. tools/bench builds and runs them.
find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
