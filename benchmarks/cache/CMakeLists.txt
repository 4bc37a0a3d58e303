foreach(name cache load_source)
  add_executable(bench_${name} ${name}.cpp)
  target_link_libraries(bench_${name} PRIVATE clpp_strict)
endforeach()
