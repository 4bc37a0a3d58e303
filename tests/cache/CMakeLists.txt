clpp_add_suite(cache cache_test.cpp entry_test.cpp folder_test.cpp)

if(UNIX)
  add_executable(cache_worker worker.cpp)
  target_link_libraries(cache_worker PRIVATE clpp_strict)
  target_sources(cache_tests PRIVATE process_test.cpp)
  target_compile_definitions(cache_tests PRIVATE WORKER="$<TARGET_FILE:cache_worker>")
  add_dependencies(cache_tests cache_worker)
endif()
