# The minimal vecAdd with each binding. measure.py times their compilation; these targets show that
# they work.
find_package(Boost CONFIG REQUIRED)

foreach(binding clpp opencl_hpp boost_compute)
  add_executable(minimal_${binding} with_${binding}.cpp)
  target_link_libraries(minimal_${binding} PRIVATE clpp_strict Boost::headers Threads::Threads)
endforeach()
foreach(binding clpp boost_compute)
  add_executable(algorithms_with_${binding} algorithms_with_${binding}.cpp)
  target_link_libraries(algorithms_with_${binding} PRIVATE clpp_strict Boost::headers Threads::Threads)
endforeach()
