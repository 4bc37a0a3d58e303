# A GPU that another process uses too makes the soak many times as slow.
clpp_add_suite(soak RUN_SERIAL soak_test.cpp)
