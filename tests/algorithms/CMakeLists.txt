clpp_add_suite(algorithms behaviour_test.cpp bin_test.cpp distribution_test.cpp large_test.cpp
  map_test.cpp merge_test.cpp race_test.cpp random_numbers_test.cpp rank_test.cpp search_test.cpp
  segment_test.cpp sort_test.cpp sub_group_test.cpp sum_test.cpp sum_types_test.cpp thrust_test.cpp
  view_test.cpp)

# Oclgrind preloads itself, which a sanitizer forbids.
find_program(CLPP_OCLGRIND oclgrind)
set(race_test "algorithms: the kernels have no data race")
add_test(NAME ${race_test}
  COMMAND ${CLPP_OCLGRIND} --data-races $<TARGET_FILE:algorithms_tests> "[races]")
set_tests_properties(${race_test} PROPERTIES
  LABELS algorithms ENVIRONMENT CLPP_DEVICE=Oclgrind FAIL_REGULAR_EXPRESSION "data race;Invalid read;Invalid write;divergence" TIMEOUT 300)
if(NOT CLPP_OCLGRIND OR CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set_tests_properties(${race_test} PROPERTIES DISABLED ON)
endif()

# For tools/check-gpus.
add_executable(write_gpu_kernels EXCLUDE_FROM_ALL write_gpu_kernels.cpp)
target_link_libraries(write_gpu_kernels PRIVATE clpp_strict)
