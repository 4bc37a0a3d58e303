clpp_add_suite(core
  buffer_test.cpp command_test.cpp context_test.cpp discovery_test.cpp error_test.cpp
  geometry_test.cpp handle_test.cpp model_test.cpp query_test.cpp)
