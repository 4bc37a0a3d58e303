clpp_add_suite(core error_test.cpp)
