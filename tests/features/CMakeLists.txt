clpp_add_suite(features command_buffer_test.cpp optional_test.cpp svm_test.cpp usm_test.cpp)
