include(support/suite.cmake)

set(CLPP_SKIP_SUITES "" CACHE STRING "The folders of tests/ to leave out")

# Each folder with a CMakeLists.txt is a suite.
file(GLOB suites RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  if(NOT folder IN_LIST CLPP_SKIP_SUITES)
    add_subdirectory(${folder})
  endif()
endforeach()
