# Passes if, with FLAG, each public header gives one error, which matches REASON, in 25 lines.
list(TRANSFORM INCLUDES PREPEND -I)
set(ENV{LC_ALL} C)
set(headers "${ROOT}/include/clpp.hpp" "${ROOT}/include/clpp/queue.hpp")
if(COMPILER_ID STREQUAL "GNU") # After a fatal error, clang parses on in silence, for seconds.
  file(GLOB headers "${ROOT}/include/clpp.hpp" "${ROOT}/include/clpp/*.hpp")
endif()
foreach(header IN LISTS headers)
  execute_process(COMMAND "${COMPILER}" -std=c++20 ${FLAG} ${INCLUDES} -fsyntax-only
    -include "${header}" "${ROOT}/tests/compile_errors/brief.cpp"
    OUTPUT_VARIABLE output ERROR_VARIABLE output)
  string(REGEX MATCHALL "error: [^\n]*" errors "${output}")
  list(LENGTH errors count)
  string(REGEX REPLACE "[^\n]" "" line_ends "${output}")
  string(LENGTH "${line_ends}" lines)
  if(NOT count EQUAL 1 OR lines GREATER 25 OR NOT errors MATCHES "${REASON}")
    string(SUBSTRING "${output}" 0 2000 start)
    message(SEND_ERROR "${header}: ${count} errors in ${lines} lines:\n${start}")
  endif()
endforeach()
