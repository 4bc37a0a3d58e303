cmake_minimum_required(VERSION 3.21...4.0)

file(STRINGS include/clpp/library_version.hpp clpp_version REGEX "^#define CLPP_VERSION_")
list(TRANSFORM clpp_version REPLACE "^[^0-9]+([0-9]+).*" "\\1")
list(JOIN clpp_version "." clpp_version)

project(clpp VERSION ${clpp_version} DESCRIPTION "A header-only C++20 binding for OpenCL" LANGUAGES CXX)

include(cmake/opencl.cmake)

add_library(clpp INTERFACE)
add_library(clpp::clpp ALIAS clpp)
target_include_directories(clpp INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(clpp INTERFACE cxx_std_20)
target_link_libraries(clpp INTERFACE OpenCL::OpenCL)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/development.cmake)
endif()
