clpp_add_suite(kernels argument_test.cpp constant_test.cpp limits_test.cpp set_arg_test.cpp
  spirv_test.cpp thread_test.cpp typed_kernel_test.cpp)
