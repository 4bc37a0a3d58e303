# Fails if FILE references a function that came after OpenCL 1.2, which an old loader lacks.
# docs/c-api.md gives each function's version.
cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND "${NM}" -u "${FILE}" OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[ \n]_?cl[A-Z][A-Za-z0-9]+" functions "\n${symbols}")
list(TRANSFORM functions REPLACE "^[ \n]_?" "")
if(NOT functions)
  message(FATAL_ERROR "${NM} shows no OpenCL function in ${FILE}")
endif()

file(READ "${ROOT}/docs/c-api.md" page)
foreach(function IN LISTS functions)
  if(NOT page MATCHES "\\| `${function}` \\| 1[.][012] \\|")
    message(SEND_ERROR "${FILE} references ${function}, which OpenCL 1.2 does not have")
  endif()
endforeach()
