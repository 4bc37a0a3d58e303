# Fails unless src/clpp.cppm reaches every header of clpp, and names every other header that those
# include before its `export module`.
cmake_minimum_required(VERSION 3.21...4.0)

function(includes_of text result)
  string(REGEX MATCHALL "\n# *include <[^>]+>" names "${text}")
  list(TRANSFORM names REPLACE ".*<(.+)>" "\\1")
  set(${result} ${names} PARENT_SCOPE)
endfunction()

file(READ "${ROOT}/src/clpp.cppm" module)
string(REGEX REPLACE "\nexport module.*" "" preamble "${module}")
includes_of("${preamble}" outside)
includes_of("${module}" pending)
list(FILTER pending INCLUDE REGEX "^clpp")

file(GLOB_RECURSE unreached RELATIVE "${ROOT}/include" "${ROOT}/include/*.[hi]pp")
list(REMOVE_ITEM unreached clpp/cache/key.hpp) # It only includes another, for 1.0's sake.
while(pending)
  list(POP_FRONT pending header)
  if(NOT header IN_LIST unreached)
    continue()
  endif()
  list(REMOVE_ITEM unreached ${header})
  file(READ "${ROOT}/include/${header}" text)
  includes_of("${text}" names)
  foreach(name IN LISTS names)
    if(name MATCHES "^clpp")
      list(APPEND pending ${name})
    elseif(NOT header IN_LIST outside AND NOT name IN_LIST outside)
      message(SEND_ERROR "src/clpp.cppm must include <${name}> before `export module`, for ${header}")
    endif()
  endforeach()
endwhile()

if(unreached)
  message(SEND_ERROR "src/clpp.cppm does not export ${unreached}")
endif()
