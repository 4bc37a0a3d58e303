clpp_add_suite(callables build_test.cpp control_test.cpp expression_test.cpp function_test.cpp
  lookup_test.cpp random_test.cpp refusal_test.cpp struct_test.cpp)
