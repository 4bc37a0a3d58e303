# The same work through plain C, opencl.hpp, Boost.Compute and clpp.
find_package(Boost CONFIG REQUIRED)

add_executable(peers_benchmark kernels.cpp launch.cpp main.cpp pool.cpp transfer.cpp)
target_link_libraries(peers_benchmark PRIVATE
  clpp_strict benchmark::benchmark Boost::headers Threads::Threads)
target_compile_definitions(peers_benchmark PRIVATE
  CL_TARGET_OPENCL_VERSION=300 CL_HPP_TARGET_OPENCL_VERSION=300 CL_HPP_ENABLE_EXCEPTIONS
  EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/examples")
