# A user's project, which embed_test.cmake copies, builds and changes.
cmake_minimum_required(VERSION 3.21)
project(embed LANGUAGES CXX)
include("${CLPP}/cmake/clpp_embed_kernels.cmake")

# It is compiled three times, so it links the clpp::compiled that the tests have built.
add_compile_definitions(CLPP_COMPILED)
include_directories("${CLPP}/include" ${OPENCL_INCLUDES})
add_subdirectory(other)

add_executable(compare compare.cpp)
target_link_libraries(compare PRIVATE other ${LIBRARIES})
clpp_embed_kernels(compare
  FILES "kernels/2 main.cl" kernels/empty.cl kernels/links.cl kernels/same.cl
  INCLUDE_DIRECTORIES "lib é" NAMESPACE my::kernels HEADER sub/kernels.hpp)
clpp_embed_kernels(compare FILES kernels/computed.cl
  INCLUDE_DIRECTORIES "lib é" more NAMESPACE handed HEADER handed.hpp)
clpp_embed_kernels(compare FILES kernels/loop.cl)
