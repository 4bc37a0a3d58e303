# Each example is built only where its graphics library is installed.
include("${PROJECT_SOURCE_DIR}/cmake/graphics.cmake")

foreach(api opengl vulkan)
  if(TARGET clpp_headless_${api})
    clpp_add_example(with_${api} with_${api}.cpp)
    target_link_libraries(with_${api} PRIVATE clpp_headless_${api})
  else()
    clpp_skip_test("example: with_${api}" "the development files of ${api} are not installed")
  endif()
endforeach()
