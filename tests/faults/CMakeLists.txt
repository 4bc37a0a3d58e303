# Tests against a fake driver, which the real ICD loader loads.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_library(fake_driver MODULE driver/fake_driver.cpp)
# Not linked to the loader, in which a search for the driver's own symbols would end up.
target_include_directories(fake_driver PRIVATE "$<TARGET_PROPERTY:clpp_strict,INTERFACE_INCLUDE_DIRECTORIES>")
target_compile_options(fake_driver PRIVATE "$<TARGET_PROPERTY:clpp_strict,INTERFACE_COMPILE_OPTIONS>")
set_target_properties(fake_driver PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_link_options(fake_driver PRIVATE LINKER:-soname,libEGL.so.1) # See driver/fake_egl.hpp.
file(GENERATE OUTPUT vendors/fake.icd CONTENT "$<TARGET_FILE:fake_driver>\n")

clpp_add_suite(faults algorithms_test.cpp allocations.cpp callback_test.cpp compiler_test.cpp feature_test.cpp
  odd_answers_test.cpp other_drivers_test.cpp selection_test.cpp staging_test.cpp sweep_add_ons_test.cpp
  sweep_algorithms_test.cpp sweep_features_test.cpp sweep_programs_test.cpp sweep_test.cpp
  external_memory_test.cpp failure_test.cpp types_test.cpp released_entries_test.cpp gl_sharing_test.cpp)
add_dependencies(faults_tests fake_driver)
target_link_libraries(faults_tests PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(faults_tests PRIVATE
  FAKE_DRIVER="$<TARGET_FILE:fake_driver>" FAKE_VENDORS="${CMAKE_CURRENT_BINARY_DIR}/vendors/") # Some loaders need the last slash.
target_compile_definitions(faults_tests PRIVATE
  RELEASED_ENTRIES="${CMAKE_CURRENT_SOURCE_DIR}/released_entries")
