add_executable(bench_growth growth.cpp)
target_link_libraries(bench_growth PRIVATE clpp_strict)
