clpp_add_suite(images access_test.cpp image_test.cpp image_kernel_test.cpp grid_test.cpp overlap_test.cpp)
