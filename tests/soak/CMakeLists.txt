clpp_add_suite(soak soak_test.cpp)
