# What only a whole process shows: its exit, and a machine without drivers.

foreach(way compiled header_only)
  add_library(globals_library_${way} SHARED globals_library.cpp)
  target_link_libraries(globals_library_${way} PRIVATE clpp_strict_${way})
  add_executable(globals_${way} globals.cpp)
  target_link_libraries(globals_${way} PRIVATE
    clpp_strict_${way} globals_library_${way} Catch2::Catch2)
  target_include_directories(globals_${way} PRIVATE ..)
  add_test(NAME "process: handles in globals exit cleanly, ${way}" COMMAND globals_${way})
  set_tests_properties("process: handles in globals exit cleanly, ${way}" PROPERTIES
    LABELS process SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(hidden_library SHARED hidden_library.cpp)
  target_link_libraries(hidden_library PRIVATE clpp_strict_header_only)
  clpp_add_suite(hidden hidden_test.cpp)
  target_link_libraries(hidden_tests PRIVATE hidden_library)
  set_target_properties(hidden_library hidden_tests PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/no_vendors")
  set(no_drivers "${CMAKE_COMMAND}" -E env --unset=OCL_ICD_FILENAMES --unset=CLPP_DEVICE
    "OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no_vendors")
  add_executable(no_driver no_driver.cpp)
  target_link_libraries(no_driver PRIVATE clpp_strict)
  add_test(NAME "process: no driver gives empty lists" COMMAND ${no_drivers} $<TARGET_FILE:no_driver>)
  set_tests_properties("process: no driver gives empty lists" PROPERTIES LABELS process)
  if(TARGET list_devices)
    add_test(NAME "example: list_devices without a driver" COMMAND ${no_drivers} $<TARGET_FILE:list_devices>)
    set_tests_properties("example: list_devices without a driver" PROPERTIES LABELS examples)
  endif()
endif()

if(UNIX)
  add_executable(ending ending.cpp)
  target_link_libraries(ending PRIVATE clpp_strict Catch2::Catch2)
  target_include_directories(ending PRIVATE ..)
  function(clpp_test_ending way name output)
    add_test(NAME "process: ${name}" COMMAND ending ${way})
    set_tests_properties("process: ${name}" PROPERTIES LABELS process TIMEOUT 300
      PASS_REGULAR_EXPRESSION "${output}" SKIP_RETURN_CODE 77)
  endfunction()
  set(both "(the kernel has run.*the result is 42|the result is 42.*the kernel has run)")
  clpp_test_ending(local "a program that ends without finish() has its output" "${both}")
  clpp_test_ending(static "so has one whose queue is static" "${both}")
  clpp_test_ending(exit "exit() during a launch does not crash" "")
  clpp_test_ending(fork "a child of fork is refused, and never waits" "status is 0, and the parent reads 7")
endif()
