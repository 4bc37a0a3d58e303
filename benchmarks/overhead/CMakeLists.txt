# What clpp itself costs, over a driver that does nothing. tools/bench counts it with callgrind.
add_executable(overhead_benchmark idle_driver.cpp main.cpp)
target_link_libraries(overhead_benchmark PRIVATE clpp_strict Threads::Threads)
target_compile_definitions(overhead_benchmark PRIVATE CL_TARGET_OPENCL_VERSION=300)
