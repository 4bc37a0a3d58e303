clpp_add_suite(algorithms behaviour_test.cpp callable_test.cpp large_test.cpp lookup_test.cpp
  map_test.cpp sort_test.cpp sum_test.cpp)
