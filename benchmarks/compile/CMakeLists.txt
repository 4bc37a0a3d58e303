# The minimal vecAdd with each binding. measure.py times their compilation; these targets show that
# they work.
find_package(Boost CONFIG REQUIRED)

foreach(binding clpp opencl_hpp boost_compute)
  add_executable(minimal_${binding} with_${binding}.cpp)
  target_link_libraries(minimal_${binding} PRIVATE clpp_strict Boost::headers Threads::Threads)
endforeach()
