# Passes if FILE fails to compile with CASE chosen, and the compiler's message matches REASON.
# CLPP_COMPILED saves time, and leaves out no template.
list(TRANSFORM INCLUDES PREPEND -I)
set(ENV{LC_ALL} C)
execute_process(COMMAND "${COMPILER}" -std=c++20 -fsyntax-only -DCLPP_COMPILED ${INCLUDES}
  -DCASE_${CASE} "${FILE}" RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(status EQUAL 0)
  message(FATAL_ERROR "The misuse compiled.")
elseif(NOT output MATCHES "${REASON}")
  message(FATAL_ERROR "The message does not match \"${REASON}\":\n${output}")
endif()
