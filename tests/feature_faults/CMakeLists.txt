# The optional features against the fake driver of tests/faults.
if(NOT TARGET fake_driver)
  return()
endif()

clpp_add_suite(feature_faults ../faults/allocations.cpp feature_faults_test.cpp)
add_dependencies(feature_faults_tests fake_driver)
target_link_libraries(feature_faults_tests PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(feature_faults_tests PRIVATE
  "$<TARGET_PROPERTY:faults_tests,COMPILE_DEFINITIONS>")
