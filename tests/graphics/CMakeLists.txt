# Real graphics drivers. The ways that no driver at hand has are tested in tests/faults/.
include("${PROJECT_SOURCE_DIR}/cmake/graphics.cmake")

foreach(api opengl vulkan)
  if(TARGET clpp_headless_${api})
    clpp_add_suite(${api} ${api}_test.cpp)
    target_link_libraries(${api}_tests PRIVATE clpp_headless_${api})
  else()
    clpp_skip_test("${api}: all" "the development files of ${api} are not installed")
  endif()
endforeach()
