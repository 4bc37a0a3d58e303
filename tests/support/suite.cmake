find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "clpp: no Catch2 on this system; fetching it")
  include(FetchContent)
  FetchContent_Declare(Catch2
    GIT_REPOSITORY https://github.com/catchorg/Catch2.git
    GIT_TAG fa43b77429ba76c462b1898d6cd2f2d7a9416b14) # v3.7.1
  FetchContent_MakeAvailable(Catch2)
  list(APPEND CMAKE_MODULE_PATH "${catch2_SOURCE_DIR}/extras")
endif()
include(Catch)
find_package(Threads REQUIRED)

add_library(clpp_test_main OBJECT "${CMAKE_CURRENT_LIST_DIR}/main.cpp")
target_include_directories(clpp_test_main PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(clpp_test_main PUBLIC Catch2::Catch2 clpp_strict_header_only Threads::Threads)

# clpp_add_suite(<name> [HEADER_ONLY] [RUN_SERIAL] <sources>...)
# Makes the program <name>_tests, and of each test case a test with the label <name>.
function(clpp_add_suite name)
  cmake_parse_arguments(suite "HEADER_ONLY;RUN_SERIAL" "" "" ${ARGN})
  add_executable(${name}_tests ${suite_UNPARSED_ARGUMENTS})
  target_link_libraries(${name}_tests PRIVATE clpp_test_main)
  if(NOT suite_HEADER_ONLY)
    target_link_libraries(${name}_tests PRIVATE clpp_strict)
  endif()
  # Most of a test file's time goes into its headers, so a suite is compiled as one file.
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  catch_discover_tests(${name}_tests TEST_PREFIX "${name}: "
    PROPERTIES LABELS ${name} SKIP_RETURN_CODE 77 TIMEOUT 300 RUN_SERIAL ${suite_RUN_SERIAL})
endfunction()
