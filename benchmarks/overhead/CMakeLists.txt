# What clpp itself costs, over a driver that does nothing. tools/bench counts it with callgrind.
foreach(way compiled header_only)
  add_executable(overhead_${way} idle_driver.cpp main.cpp)
  target_link_libraries(overhead_${way} PRIVATE clpp_strict_${way} Threads::Threads)
  target_compile_definitions(overhead_${way} PRIVATE CL_TARGET_OPENCL_VERSION=300)
endforeach()
