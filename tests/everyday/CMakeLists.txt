clpp_add_suite(everyday making_test.cpp pending_test.cpp print_test.cpp)
