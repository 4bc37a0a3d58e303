# clpp::module, for `import clpp;`. A compiled module suits only the compiler and flags that made
# it, so it is always built in the user's project.

if(CMAKE_VERSION VERSION_LESS 3.28)
  message(FATAL_ERROR "clpp::module needs CMake 3.28 or later; this is ${CMAKE_VERSION}")
endif()
if(NOT CMAKE_GENERATOR MATCHES "Ninja|Visual Studio")
  message(FATAL_ERROR "clpp::module needs Ninja or Visual Studio; this is ${CMAKE_GENERATOR}")
endif()

function(clpp_detail_add_module)
  cmake_path(SET folder NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src")
  add_library(clpp_module STATIC EXCLUDE_FROM_ALL)
  add_library(clpp::module ALIAS clpp_module)
  target_sources(clpp_module PUBLIC FILE_SET CXX_MODULES BASE_DIRS "${folder}"
    FILES "${folder}/clpp.cppm")
  target_link_libraries(clpp_module PUBLIC clpp::clpp)
  set_target_properties(clpp_module PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

if(NOT TARGET clpp::module)
  clpp_detail_add_module()
endif()
