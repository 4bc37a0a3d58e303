# What the packages must repeat from the headers. tools/routes tests the packages themselves.
function(clpp_add_script_test name script)
  add_test(NAME "${name}" COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}"
    -DVERSION=${clpp_VERSION} -P "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties("${name}" PROPERTIES LABELS packaging)
endfunction()

clpp_add_script_test("module: every header is in it" check_module.cmake)
clpp_add_script_test("vcpkg: the port has the version of the headers" check_port.cmake)
