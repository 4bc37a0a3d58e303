# The loader is made old by wrapping dlsym, which takes a GNU linker. Starting without any loader
# is tested by `tools/routes lazy no_loader`.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

clpp_add_suite(lazy_loader old_loader_test.cpp)
target_link_libraries(lazy_loader_tests PRIVATE clpp::lazy_loader)
target_link_options(lazy_loader_tests PRIVATE LINKER:--wrap=dlsym)
set_target_properties(lazy_loader_tests PROPERTIES ENABLE_EXPORTS ON)

add_test(NAME "lazy_loader: every function of the C headers is forwarded"
  COMMAND "${CMAKE_COMMAND}" "-DINCLUDES=$<TARGET_PROPERTY:lazy_loader_tests,INCLUDE_DIRECTORIES>"
    "-DSOURCE=${PROJECT_SOURCE_DIR}/src/clpp_lazy_loader.cpp"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/check_complete.cmake")
set_tests_properties("lazy_loader: every function of the C headers is forwarded"
  PROPERTIES LABELS lazy_loader)
