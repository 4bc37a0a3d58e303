# tools/lint runs tools/check-layers on include/. This shows that the script can fail.
find_program(CLPP_PYTHON python3)
add_test(NAME "layers: the check finds each planted fault"
  COMMAND "${CLPP_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/check_layers_test.py")
set_tests_properties("layers: the check finds each planted fault" PROPERTIES LABELS compiler)
if(NOT CLPP_PYTHON)
  set_tests_properties("layers: the check finds each planted fault" PROPERTIES DISABLED ON)
endif()
