# Writes HEADER and HEADER.d for clpp_embed_kernels, from the settings in HEADER.in.
#
# The header holds the files as they are, with a table of which #include means which. clpp puts
# them together as load_source does. So this script only has to find every file that may be
# included, and one too many does no harm.
cmake_minimum_required(VERSION 3.21...4.0)
include("${HEADER}.in")

# Sets `result` to a C++ string literal in which nothing but letters and digits is left to chance.
function(to_literal text result)
  if(NOT text MATCHES "^[-A-Za-z0-9_./<> ]*$")
    string(HEX "${text}" text)
    string(REGEX REPLACE "(..)" "\\\\x\\1" text "${text}")
  endif()
  set(${result} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Sets `result` to the UTF-8 text of a list of hexadecimal units of `width` bytes.
function(decode_units units width result)
  set(bytes "")
  foreach(unit IN LISTS units)
    math(EXPR code "0x${unit}")
    if(code GREATER_EQUAL 55296 AND code LESS 56320)
      math(EXPR high "0x10000 + ((${code} & 0x3FF) << 10)")
      continue()
    elseif(code GREATER_EQUAL 56320 AND code LESS 57344 AND DEFINED high)
      math(EXPR code "${high} + (${code} & 0x3FF)")
    endif()
    set(tail "")
    if(width GREATER 1 AND code GREATER 127)
      set(lead 128)
      set(room 64)
      while(code GREATER_EQUAL room)
        math(EXPR byte "0x80 | (${code} & 0x3F)")
        list(PREPEND tail ${byte})
        math(EXPR code "${code} >> 6")
        math(EXPR lead "${lead} | ${room}")
        math(EXPR room "${room} >> 1")
      endwhile()
      math(EXPR code "${lead} | ${code}")
    endif()
    list(APPEND bytes ${code} ${tail})
  endforeach()
  string(ASCII ${bytes} text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Sets `result` to the quoted and bracketed names after the word "include" in the file `path`, whose
# bytes are `hex`. The search is in hexadecimal, because CMake's strings cannot hold every byte.
function(find_headers path hex result)
  set(width 2)
  if(hex MATCHES "^fffe0000")
    string(REGEX REPLACE "(..)(..)(..).." "\\3\\2\\1 " text "${hex}")
  elseif(hex MATCHES "^0000feff")
    string(REGEX REPLACE "..(......)" "\\1 " text "${hex}")
  elseif(hex MATCHES "^(fffe|..00)")
    string(REGEX REPLACE "(..)(..)" "00\\2\\1 " text "${hex}")
  elseif(hex MATCHES "^(feff|00)")
    string(REGEX REPLACE "(....)" "00\\1 " text "${hex}")
  else()
    set(width 1)
    string(REGEX REPLACE "(..)" "0000\\1 " text "${hex}")
  endif()
  if(text MATCHES "000000 ")
    if(path IN_LIST files)
      message(FATAL_ERROR "clpp_embed_kernels: \"${path}\" is a binary file, not text")
    endif()
    set(text "") # Its #include may be commented out. If not, building the kernel tells.
  endif()

  string(REGEX REPLACE "00000[ad] " "N" text "${text}")
  string(REGEX REPLACE "00005c N+" "" text "${text}")
  string(REPLACE "000069 00006e 000063 00006c 000075 000064 000065 " "I" text "${text}")
  string(REPLACE "000022 " "Q" text "${text}")
  string(REPLACE "00003c " "L" text "${text}")
  string(REPLACE "00003e " "G" text "${text}")
  string(REGEX MATCHALL "I[^QLN]*(Q[^QN]+Q|L[^GN]+G)" matches "${text}")

  set(headers "")
  foreach(match IN LISTS matches)
    string(REGEX MATCH "[QL].*" match "${match}")
    string(REPLACE "I" "69 6e 63 6c 75 64 65 " match "${match}")
    string(REPLACE "Q" "22 " match "${match}")
    string(REPLACE "L" "3c " match "${match}")
    string(REPLACE "G" "3e " match "${match}")
    if(NOT match MATCHES "00003b |00005b |00005d ") # A CMake list cannot hold ; [ or ].
      string(REGEX MATCHALL "[^ ]+" units "${match}")
      decode_units("${units}" ${width} header)
      list(APPEND headers "${header}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES headers)
  set(${result} "${headers}" PARENT_SCOPE)
endfunction()

# Sets `result` to the file that `includer` means by `header`, or to nothing.
function(find_file_for includer header result)
  string(REGEX REPLACE "^.(.*).$" "\\1" name "${header}")
  string(REPLACE "\\" "/" name "${name}")
  set(search "${folders}")
  if(header MATCHES "^\"")
    cmake_path(GET includer PARENT_PATH beside)
    list(PREPEND search "${beside}")
  endif()
  set(${result} "" PARENT_SCOPE)
  foreach(folder IN LISTS search)
    cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE path)
    if(EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
      set(${result} "${path}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Sets `result` to a literal of the name that messages give to a file: its path from `base`.
function(name_of path result)
  file(RELATIVE_PATH name "${base}" "${path}")
  to_literal("${name}" literal)
  set(${result} "${literal}" PARENT_SCOPE)
endfunction()

# Sets `result` to a path as a depfile spells it.
function(to_dependency path result)
  string(REGEX REPLACE "([ #])" "\\\\\\1" path "${path}")
  string(REPLACE "$" "$$" path "${path}")
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

set(arrays "")
set(file_rows "")
set(include_rows "")
to_dependency("${HEADER}" dependencies)
string(APPEND dependencies ":")

set(found "${files}")
list(LENGTH found count)
set(index 0)
string(REPEAT "." 40 one_line)
while(index LESS count)
  list(GET found ${index} path)
  if(IS_DIRECTORY "${path}")
    message(FATAL_ERROR "clpp_embed_kernels: \"${path}\" is a folder")
  endif()
  file(READ "${path}" hex HEX)
  name_of("${path}" name)

  # Numbers rather than a string literal, whose length MSVC limits.
  string(REGEX REPLACE "(${one_line})" "\\1\n" bytes "${hex}")
  string(REGEX REPLACE "([^\n][^\n])" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "inline constexpr unsigned char bytes_${index}[] = {\n${bytes}0};\n")
  string(APPEND file_rows "    {${name}, bytes_${index}, sizeof bytes_${index} - 1},\n")
  to_dependency("${path}" dependency)
  string(APPEND dependencies " ${dependency}")

  find_headers("${path}" "${hex}" headers)
  foreach(header IN LISTS headers)
    find_file_for("${path}" "${header}" included)
    if(NOT included STREQUAL "")
      to_literal("${header}" header_literal)
      name_of("${included}" included_name)
      string(APPEND include_rows "    {${name}, ${header_literal}, ${included_name}},\n")
      if(NOT included IN_LIST found)
        list(APPEND found "${included}")
      endif()
    endif()
  endforeach()
  list(LENGTH found count)
  math(EXPR index "${index} + 1")
endwhile()

# Several headers may share a namespace, so the tables of each get one of their own.
list(GET names 0 first)
set(tables "embedded_${first}")
set(values "")
foreach(path identifier IN ZIP_LISTS files names)
  name_of("${path}" name)
  string(APPEND values "inline const ::clpp::source ${identifier} = ${tables}::all.load(${name});\n")
endforeach()

file(WRITE "${HEADER}.d" "${dependencies}\n")
file(WRITE "${HEADER}" "// Generated by clpp_embed_kernels.
#pragma once

#include <clpp/detail/source/embedded.hpp>

// NOLINTBEGIN
namespace ${namespace} {
namespace ${tables} {

${arrays}
inline constexpr ::clpp::detail::embedded_file files[] = {
${file_rows}};

inline constexpr ::clpp::detail::embedded_include includes[] = {
${include_rows}    {}};

inline constexpr ::clpp::detail::embedded_files all{files, includes};

} // namespace ${tables}

${values}
} // namespace ${namespace}
// NOLINTEND
")
