# A user's project. tools/routes copies it out of the checkout and builds it by every route.
cmake_minimum_required(VERSION 3.21...4.0)
project(consumer LANGUAGES CXX)

set(COMPONENT clpp CACHE STRING "The target of clpp:: to link")

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(clpp GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(clpp)
else()
  find_package(clpp 1.0 REQUIRED COMPONENTS ${COMPONENT})
endif()

add_executable(vec_add vec_add.cpp)
target_link_libraries(vec_add PRIVATE clpp::${COMPONENT})
if(COMPONENT STREQUAL "module")
  target_compile_definitions(vec_add PRIVATE IMPORT_CLPP)
else()
  clpp_embed_kernels(vec_add FILES vec_add.cl)
endif()
