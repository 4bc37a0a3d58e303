# Passes if FILE fails to compile with CASE chosen, and the compiler's message matches REASON.
# Without a CASE, it precompiles the HEADER that every case starts with.
list(TRANSFORM INCLUDES PREPEND -I)
# CLPP_COMPILED saves time, and leaves out no template.
set(compile "${COMPILER}" -std=c++20 -DCLPP_COMPILED ${INCLUDES})
if(NOT DEFINED CASE)
  execute_process(COMMAND ${compile} -x c++-header "${HEADER}" -o "${HEADER}.gch"
    COMMAND_ERROR_IS_FATAL ANY)
  return()
endif()

set(ENV{LC_ALL} C)
execute_process(COMMAND ${compile} -fsyntax-only -include "${HEADER}"
  -DCASE_${CASE} "${FILE}" RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(status EQUAL 0)
  message(FATAL_ERROR "The misuse compiled.")
elseif(NOT output MATCHES "${REASON}")
  message(FATAL_ERROR "The message does not match \"${REASON}\":\n${output}")
endif()

# g++ has the advice in the error itself, and clang in the source that its first note quotes. Only
# g++'s lengths are held, as clang goes on to list every overload.
if(BRIEF AND COMPILER_ID STREQUAL "GNU")
  string(REGEX MATCH "error: [^\n]*" first "${output}")
  string(REGEX REPLACE "[^\n]" "" line_ends "${output}")
  string(LENGTH "${line_ends}" lines)
  if(lines GREATER 25 OR NOT first MATCHES "${REASON}")
    message(FATAL_ERROR "Over 25 lines, or the first error lacks \"${REASON}\":\n${output}")
  endif()
endif()
