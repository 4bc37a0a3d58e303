# Misuses that must not compile. A file of cases holds blocks of the form
#
#     #ifdef CASE_name // a regular expression that the compiler's message must match
#
# and is compiled once for each. With no case chosen, it must compile.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR MSVC)
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_library(compile_errors OBJECT ${files})
target_link_libraries(compile_errors PRIVATE clpp_strict)

set(includes "$<TARGET_PROPERTY:compile_errors,INCLUDE_DIRECTORIES>")
set(script "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}"
  "-DHEADER=${CMAKE_CURRENT_BINARY_DIR}/common.hpp")

# Most of a case's time would go into clpp's headers, so they are precompiled once for all.
file(CONFIGURE OUTPUT common.hpp CONTENT "#include <clpp.hpp>\n")
add_test(NAME "does not compile: the headers are precompiled"
  COMMAND ${script} "-DINCLUDES=${includes}" -P "${CMAKE_CURRENT_SOURCE_DIR}/expect_error.cmake")
set_tests_properties("does not compile: the headers are precompiled" PROPERTIES
  LABELS compiler FIXTURES_SETUP precompiled)

foreach(file IN LISTS files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  string(COMPARE EQUAL "${file}" "${CMAKE_CURRENT_SOURCE_DIR}/brief.cpp" brief)
  file(STRINGS "${file}" cases REGEX "^#ifdef CASE_")
  foreach(case IN LISTS cases)
    string(REGEX MATCH "^#ifdef CASE_([a-z0-9_]+) +// (.+)$" matched "${case}")
    if(NOT matched)
      message(FATAL_ERROR "${file}: a case without a reason: ${case}")
    endif()
    add_test(NAME "does not compile: ${CMAKE_MATCH_1}"
      COMMAND ${script} "-DINCLUDES=${includes}"
        "-DFILE=${file}" "-DCASE=${CMAKE_MATCH_1}" "-DREASON=${CMAKE_MATCH_2}"
        "-DBRIEF=${brief}" "-DCOMPILER_ID=${CMAKE_CXX_COMPILER_ID}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/expect_error.cmake")
    set_tests_properties("does not compile: ${CMAKE_MATCH_1}" PROPERTIES
      LABELS compiler FIXTURES_REQUIRED precompiled)
  endforeach()
endforeach()

# refuse_flag(<flag> <the advice>)
function(refuse_flag flag reason)
  add_test(NAME "does not compile: with ${flag}"
    COMMAND ${script} "-DINCLUDES=${includes}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFLAG=${flag}"
      "-DREASON=${reason}" "-DCOMPILER_ID=${CMAKE_CXX_COMPILER_ID}"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/expect_refusal.cmake")
  set_tests_properties("does not compile: with ${flag}" PROPERTIES LABELS compiler)
endfunction()

refuse_flag(-std=c++17 "compile with -std=c..20")
refuse_flag(-fno-exceptions "compile without -fno-exceptions")
