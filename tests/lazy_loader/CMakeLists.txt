# The loader is made old by wrapping dlsym, which takes a GNU linker. Starting without any loader
# is tested by `tools/routes lazy no_loader`.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

# Both ways, as its exceptions pass through clpp's bodies wherever those are compiled.
clpp_add_suite(lazy_loader old_loader_test.cpp)
clpp_add_suite(lazy_loader_header_only HEADER_ONLY old_loader_test.cpp)
foreach(program lazy_loader_tests lazy_loader_header_only_tests)
  target_link_libraries(${program} PRIVATE clpp::lazy_loader)
  target_link_options(${program} PRIVATE LINKER:--wrap=dlsym)
  set_target_properties(${program} PROPERTIES ENABLE_EXPORTS ON)
endforeach()

add_test(NAME "lazy_loader: every function of the C headers is forwarded"
  COMMAND "${CMAKE_COMMAND}" "-DINCLUDES=$<TARGET_PROPERTY:lazy_loader_tests,INCLUDE_DIRECTORIES>"
    "-DSOURCE=${PROJECT_SOURCE_DIR}/src/clpp_lazy_loader.cpp"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/check_complete.cmake")
set_tests_properties("lazy_loader: every function of the C headers is forwarded"
  PROPERTIES LABELS lazy_loader)
