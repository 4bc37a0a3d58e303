# These tests start programs through a POSIX shell, and hand drivers to an ICD loader.
if(NOT TARGET clpp-info OR NOT UNIX OR APPLE OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(clpp_info_mock MODULE mock_driver.cpp)
target_link_libraries(clpp_info_mock PRIVATE clpp_strict_header_only)
# clinfo loads it too, and has no sanitizer's runtime.
target_compile_options(clpp_info_mock PRIVATE -fno-sanitize=all)
target_link_options(clpp_info_mock PRIVATE -fno-sanitize=all)

clpp_add_suite(clpp_info clinfo_test.cpp doctor_test.cpp json_test.cpp report_test.cpp)
add_dependencies(clpp_info_tests clpp-info clpp_info_mock)
target_compile_definitions(clpp_info_tests PRIVATE
  CLPP_INFO="$<TARGET_FILE:clpp-info>" MOCK_DRIVER="$<TARGET_FILE:clpp_info_mock>")
