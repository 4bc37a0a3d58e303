# Checks docs/c-api.md against the first CL/cl.h in the folders INCLUDES, and against clpp's headers.
#
#     cmake -DINCLUDES=<folder> -P tests/c_api/check_page.cmake
cmake_minimum_required(VERSION 3.21)
set(root "${CMAKE_CURRENT_LIST_DIR}/../..")

find_file(header CL/cl.h PATHS ${INCLUDES} NO_DEFAULT_PATH)
if(NOT header)
  message(FATAL_ERROR "There is no CL/cl.h in ${INCLUDES}.")
endif()
file(READ "${header}" text)
string(REGEX MATCHALL "CL_API_CALL[ \t\r\n]+cl[A-Za-z0-9]+" declared "${text}")
list(TRANSFORM declared REPLACE "CL_API_CALL[ \t\r\n]+" "")
if(NOT clGetPlatformIDs IN_LIST declared)
  message(FATAL_ERROR "Found no functions in ${header}.")
endif()

file(GLOB_RECURSE own_headers "${root}/include/clpp/*.[hi]pp")
set(code "")
foreach(own IN LISTS own_headers)
  file(READ "${own}" text)
  string(APPEND code "${text}")
endforeach()

file(READ "${root}/docs/c-api.md" page)
string(REGEX REPLACE "[][;]" " " page "${page}") # They would break CMake's lists.
string(REGEX MATCHALL "\n\\| `cl[^\n]*" rows "${page}")
set(mapped "")
foreach(row IN LISTS rows)
  if(NOT row MATCHES "^\n\\| `(cl[A-Za-z0-9]+)` \\| ([0-9.]+) \\| (.+) \\|$")
    message(FATAL_ERROR "A row is not \"function | version | spelling\": ${row}")
  endif()
  set(function "${CMAKE_MATCH_1}")
  set(since "${CMAKE_MATCH_2}")
  set(spelling "${CMAKE_MATCH_3}")
  if(function IN_LIST mapped)
    message(SEND_ERROR "${function} has two rows.")
  endif()
  list(APPEND mapped "${function}")

  # Older headers lack the functions of 3.1.
  if(NOT function IN_LIST declared AND NOT since STREQUAL "3.1")
    message(SEND_ERROR "${function} has a row, but ${header} does not declare it.")
  endif()

  # One macro spells the functions that count references.
  if(NOT spelling MATCHES "^Not called" AND NOT function MATCHES "^cl(Retain|Release)"
      AND NOT code MATCHES "[^A-Za-z]${function}[^A-Za-z]")
    message(SEND_ERROR "The row of ${function} gives a spelling, but clpp never calls it.")
  endif()

  string(REGEX MATCHALL "[a-z_][a-z0-9_]+[({<]" names "${spelling}")
  list(TRANSFORM names REPLACE ".$" "")
  foreach(name IN LISTS names)
    if(NOT code MATCHES "[ \n]${name}[ (]")
      message(SEND_ERROR "The row of ${function} names ${name}, which clpp does not have.")
    endif()
  endforeach()
endforeach()

foreach(function IN LISTS declared)
  if(NOT function IN_LIST mapped)
    message(SEND_ERROR "${header} declares ${function}, but docs/c-api.md has no row for it.")
  endif()
endforeach()
list(LENGTH declared total)
message(STATUS "Checked the ${total} functions of ${header}.")
