# A user's project, which embed_test.cmake copies, builds and changes.
cmake_minimum_required(VERSION 3.21)
project(embed LANGUAGES CXX)
include("${CLPP}/cmake/clpp_embed_kernels.cmake")

add_executable(compare compare.cpp)
target_compile_features(compare PRIVATE cxx_std_20)
target_include_directories(compare PRIVATE "${CLPP}/include" ${OPENCL_INCLUDES})
clpp_embed_kernels(compare FILES "kernels/2 main.cl" kernels/empty.cl
  INCLUDE_DIRECTORIES "lib é" NAMESPACE my::kernels HEADER sub/kernels.hpp)
clpp_embed_kernels(compare FILES kernels/loop.cl)
