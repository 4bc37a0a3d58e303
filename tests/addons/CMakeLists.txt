clpp_add_suite(addons pinned_test.cpp pool_test.cpp staging_test.cpp trace_test.cpp)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(addons_tests PRIVATE faults.cpp)
  target_compile_definitions(addons_tests PRIVATE CLPP_TEST_HAS_FAULTS)
  foreach(command ReadBuffer WriteBuffer MigrateMemObjects MarkerWithWaitList)
    target_link_options(addons_tests PRIVATE "LINKER:--wrap=clEnqueue${command}")
  endforeach()
endif()
