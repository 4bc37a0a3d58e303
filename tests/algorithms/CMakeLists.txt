clpp_add_suite(algorithms behaviour_test.cpp large_test.cpp map_test.cpp sort_test.cpp sum_test.cpp
  sum_types_test.cpp view_test.cpp)

# Oclgrind preloads itself, which a sanitizer forbids.
find_program(CLPP_OCLGRIND oclgrind)
set(race_test "algorithms: work in place has no data race")
add_test(NAME ${race_test}
  COMMAND ${CLPP_OCLGRIND} --data-races $<TARGET_FILE:algorithms_tests> "[in-place]")
set_tests_properties(${race_test} PROPERTIES
  LABELS algorithms ENVIRONMENT CLPP_DEVICE=Oclgrind FAIL_REGULAR_EXPRESSION "data race" TIMEOUT 300)
if(NOT CLPP_OCLGRIND OR CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set_tests_properties(${race_test} PROPERTIES DISABLED ON)
endif()
