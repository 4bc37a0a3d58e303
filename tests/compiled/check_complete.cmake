# Fails unless exactly one of SOURCES, which "|" separates, includes each file of impl/. A file that
# none includes would work header-only, and fail to link with clpp::compiled.
cmake_minimum_required(VERSION 3.21)

string(REPLACE "|" ";" sources "${SOURCES}")
file(GLOB_RECURSE missing RELATIVE "${ROOT}/include" "${ROOT}/include/*.ipp")
foreach(source IN LISTS sources)
  file(STRINGS "${source}" included REGEX "^#include <.*[.]ipp>")
  list(TRANSFORM included REPLACE ".*<(.+)>.*" "\\1")
  foreach(file IN LISTS included)
    if(NOT file IN_LIST missing)
      message(SEND_ERROR "${source} includes ${file}, which is compiled already or does not exist")
    endif()
    list(REMOVE_ITEM missing "${file}")
  endforeach()
endforeach()
if(missing)
  message(SEND_ERROR "No source of clpp::compiled includes ${missing}")
endif()
