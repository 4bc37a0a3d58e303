set(includes "$<TARGET_PROPERTY:clpp_strict,INTERFACE_INCLUDE_DIRECTORIES>" ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
add_test(NAME "docs: every function of cl.h is mapped"
  COMMAND "${CMAKE_COMMAND}" "-DINCLUDES=${includes}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_page.cmake")
set_tests_properties("docs: every function of cl.h is mapped" PROPERTIES
  LABELS docs SKIP_REGULAR_EXPRESSION "There is no CL/cl.h")
