cmake_minimum_required(VERSION 3.21...4.0)

project(clpp DESCRIPTION "A header-only C++20 binding for OpenCL" LANGUAGES CXX)

# Not given to project(), which would make it the version of a parent project that has none.
file(STRINGS include/clpp/library_version.hpp clpp_VERSION REGEX "^#define CLPP_VERSION_")
list(TRANSFORM clpp_VERSION REPLACE "^[^0-9]+([0-9]+).*" "\\1")
list(JOIN clpp_VERSION "." clpp_VERSION)

add_library(clpp_headers INTERFACE)
add_library(clpp::headers ALIAS clpp_headers)
target_include_directories(clpp_headers INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(clpp_headers INTERFACE cxx_std_20)

add_library(clpp INTERFACE)
add_library(clpp::clpp ALIAS clpp)
target_link_libraries(clpp INTERFACE clpp_headers)

# Its source is compiled as part of the user's target, so the package holds no binary.
add_library(clpp_lazy_loader INTERFACE)
add_library(clpp::lazy_loader ALIAS clpp_lazy_loader)
target_link_libraries(clpp_lazy_loader INTERFACE clpp_headers)
target_sources(clpp_lazy_loader INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/clpp_lazy_loader.cpp>")

include(cmake/opencl.cmake)
include(cmake/clpp_dependencies.cmake)
clpp_detail_link_dependencies(clpp_headers clpp clpp_lazy_loader)

include(cmake/clpp_bind_kernels.cmake)
include(cmake/clpp_compiled.cmake)
include(cmake/clpp_embed_kernels.cmake)
if(CLPP_MODULE)
  include(cmake/clpp_module.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL OR CLPP_INSTALL)
  include(cmake/install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/development.cmake)
endif()
