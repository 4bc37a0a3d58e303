clpp_add_suite(types half_test.cpp kindred_test.cpp resolve_test.cpp type_name_test.cpp vec_test.cpp)
