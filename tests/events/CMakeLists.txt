clpp_add_suite(events async_test.cpp callback_test.cpp coroutine_test.cpp failure_test.cpp
  last_handle_test.cpp lifetime_test.cpp)
