# Writes HEADER and HEADER.d for clpp_embed_kernels, from the settings in HEADER.in.
#
# The header holds the files as they are, and the symbolic links that lead to them. clpp searches
# that table as load_source searches the disk. So this script only has to find every file that may
# be included, and one too many does no harm.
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

# Sets `result` to the text of a list of hexadecimal bytes, or of the units of a `wide` encoding.
function(decode_units units wide result)
  set(text "")
  foreach(unit IN LISTS units)
    math(EXPR code "0x${unit}")
    if(NOT wide)
      string(ASCII ${code} unit)
    elseif(code GREATER 65535) # JSON spells it as a surrogate pair.
      math(EXPR unit "0xD7C0DC00 + (${code} >> 10 << 16) + (${code} & 0x3FF)" OUTPUT_FORMAT HEXADECIMAL)
      string(REGEX REPLACE "0x(....)(....)" "\\\\u\\1\\\\u\\2" unit "${unit}")
    else()
      string(REGEX REPLACE "^.*(....)$" "\\\\u\\1" unit "0000${unit}")
    endif()
    string(APPEND text "${unit}")
  endforeach()
  if(wide)
    string(JSON text ERROR_VARIABLE ignored GET "[\"${text}\"]" 0)
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Sets `included` and `defined` to the quoted and bracketed names after the words "include" and
# "define" in the file `path`, whose bytes are `hex`. Sets `is_computed` if only a compiler can tell
# what it includes. The search is in hexadecimal, because CMake's strings cannot hold every byte.
function(find_headers path hex)
  set(wide TRUE)
  if(hex MATCHES "^fffe0000")
    string(REGEX REPLACE "(..)(..)(..).." "\\3\\2\\1 " text "${hex}")
  elseif(hex MATCHES "^0000feff")
    string(REGEX REPLACE "..(......)" "\\1 " text "${hex}")
  elseif(hex MATCHES "^fffe")
    string(REGEX REPLACE "(..)(..)" "00\\2\\1 " text "${hex}")
  elseif(hex MATCHES "^feff")
    string(REGEX REPLACE "(....)" "00\\1 " text "${hex}")
  else()
    set(wide FALSE)
    string(REGEX REPLACE "(..)" "0000\\1 " text "${hex}")
  endif()
  if(text MATCHES "000000 ")
    if(path IN_LIST real_files)
      message(FATAL_ERROR "clpp_embed_kernels: \"${path}\" has NUL bytes, as a binary file does; "
        "if it is text, save it as UTF-8")
    endif()
    set(text "") # Its #include may be commented out. If not, building the kernel tells.
  endif()

  string(REGEX REPLACE "00000[ad] " "N" text "${text}")
  string(REGEX REPLACE "00005c N+" "" text "${text}")
  string(REPLACE "000069 00006e 000063 00006c 000075 000064 000065 " "I" text "${text}")
  string(REPLACE "000022 " "Q" text "${text}")
  string(REPLACE "00003c " "L" text "${text}")
  string(REPLACE "00003e " "G" text "${text}")
  string(REPLACE "000064 000065 000066 000069 00006e 000065 " "D" text "${text}")
  string(REGEX MATCHALL "[ID][^QLN]*(Q[^QN]+Q|L[^GN]+G)" matches "${text}")

  # "#include" and then no quote or bracket, or "__has_include".
  set(blanks "(000020 |000009 )*")
  if(text MATCHES "(000023 |00003a |00003d )${blanks}I${blanks}0000([3-7].|2[1-9a-f]) "
      OR text MATCHES "000068 000061 000073 00005f I")
    set(is_computed TRUE PARENT_SCOPE)
  endif()

  set(included "")
  set(defined "")
  foreach(match IN LISTS matches)
    set(kind defined)
    if(match MATCHES "^[^QL]*I")
      set(kind included)
    endif()
    string(REGEX MATCH "[QL].*" match "${match}")
    string(REPLACE "I" "69 6e 63 6c 75 64 65 " match "${match}")
    string(REPLACE "D" "64 65 66 69 6e 65 " match "${match}")
    string(REPLACE "Q" "22 " match "${match}")
    string(REPLACE "L" "3c " match "${match}")
    string(REPLACE "G" "3e " match "${match}")
    if(NOT match MATCHES "00003b |00005b |00005d ") # A CMake list cannot hold ; [ or ].
      string(REGEX MATCHALL "[^ ]+" units "${match}")
      decode_units("${units}" ${wide} header)
      string(REGEX REPLACE "^.(.*).$" "\\1" name "${header}")
      string(REPLACE "\\" "/" name "${name}")
      list(APPEND ${kind} "${name}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES included)
  set(included "${included}" PARENT_SCOPE)
  set(defined "${defined}" PARENT_SCOPE)
endfunction()

# Sets `result` to the real path that `name` has from the real folder `folder`, or to nothing. Goes
# step by step, as file(REAL_PATH) would take "link/.." for ".". Adds the links on the way to
# `links`, and to `watched` the folders in which a new file or link could change the outcome.
function(resolve folder name result)
  set(real "${folder}")
  cmake_path(GET name ROOT_PATH root)
  cmake_path(GET name RELATIVE_PART steps)
  string(REPLACE "/" ";" steps "${steps}")
  foreach(step IN LISTS root steps)
    if(NOT IS_DIRECTORY "${real}")
      set(real "")
      break()
    endif()
    file(RELATIVE_PATH from "${base}" "${real}")
    set(parent "${real}")
    cmake_path(ABSOLUTE_PATH step BASE_DIRECTORY "${real}" NORMALIZE OUTPUT_VARIABLE next)
    if(IS_SYMLINK "${next}" OR NOT EXISTS "${next}")
      list(APPEND watched "${parent}")
    endif()
    if(NOT EXISTS "${next}")
      set(real "")
      break()
    endif()
    file(REAL_PATH "${next}" real)

    # A step back into `base` from outside counts as a link too, as the table has no name for it.
    cmake_path(APPEND from "${step}")
    name_in_table("${from}" spelled)
    file(RELATIVE_PATH target "${base}" "${real}")
    name_in_table("${target}" target)
    if(NOT spelled STREQUAL target)
      to_literal("${spelled}" spelled)
      to_literal("${target}" target)
      list(APPEND links "{${spelled}, ${target}}")
    endif()
  endforeach()
  set(links "${links}" PARENT_SCOPE)
  set(watched "${watched}" PARENT_SCOPE)
  set(${result} "${real}" PARENT_SCOPE)
endfunction()

# Sets `result` to the spelling of a relative path that `file_table::real_path` arrives at.
function(name_in_table path result)
  cmake_path(SET path NORMALIZE "${path}")
  string(REGEX REPLACE "(.)/$" "\\1" path "${path}")
  if(path STREQUAL "")
    set(path ".")
  endif()
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

# Sets `result` to the name that messages give to a path of the settings: the one from `base`.
function(name_of path result)
  cmake_path(IS_PREFIX given_base "${path}" is_inside)
  if(is_inside)
    file(RELATIVE_PATH name "${given_base}" "${path}")
  else()
    file(RELATIVE_PATH name "${base}" "${path}")
  endif()
  set(${result} "${name}" PARENT_SCOPE)
endfunction()

# Adds the file `name` in the real folder `folder`, if there is one, to `places`. A place has a real
# folder and the file's name in it, which may be that of a link. Sets `found` to its real path.
function(add_place folder name)
  resolve("${folder}" "${name}" found)
  if(found STREQUAL "" OR IS_DIRECTORY "${found}")
    set(found "")
  else()
    cmake_path(GET name PARENT_PATH parent)
    cmake_path(GET name FILENAME filename)
    resolve("${folder}" "${parent}" parent)
    if(NOT "${parent}/${filename}" IN_LIST places)
      list(APPEND places "${parent}/${filename}")
    endif()
  endif()
  list(REMOVE_DUPLICATES links)
  list(REMOVE_DUPLICATES watched)
  foreach(variable found places links watched)
    set(${variable} "${${variable}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Adds what a macro may name: the files that look like OpenCL C, in `folder` or, with GLOB_RECURSE,
# below it too.
macro(add_likely_files glob folder)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(${glob} likely RELATIVE "${folder}" "${pattern}/*")
  foreach(name IN LISTS likely)
    cmake_path(IS_PREFIX build_folder "${folder}/${name}" is_built)
    cmake_path(IS_PREFIX build_folder "${folder}" is_chosen)
    if(name MATCHES "\\.(cl|clh|h|inc|inl|def)$" AND (is_chosen OR NOT is_built))
      add_place("${folder}" "${name}")
      cmake_path(GET found PARENT_PATH parent)
      list(APPEND watched "${parent}")
    endif()
  endforeach()
  list(APPEND watched "${folder}")
endmacro()

# Sets `result` to a path as a depfile spells it.
function(to_dependency path result)
  string(REGEX REPLACE "([ #])" "\\\\\\1" path "${path}")
  string(REPLACE "$" "$$" path "${path}")
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

set(given_base "${base}")
file(REAL_PATH "${base}" base)
file(REAL_PATH "${top}" top)
file(REAL_PATH "${build_folder}" build_folder)
foreach(list places links watched real_files real_folders folder_rows embedded besides wanted)
  set(${list} "")
endforeach()

foreach(folder IN LISTS folders)
  name_of("${folder}" name)
  resolve("${base}" "${name}" real)
  list(APPEND real_folders ${real})
  to_literal("${name}" literal)
  string(APPEND folder_rows "${literal}, ")
endforeach()

# Several headers may share a namespace, so the table of each gets one of its own.
list(GET names 0 first)
set(tables "embedded_${first}")
set(values "")
foreach(path identifier IN ZIP_LISTS files names)
  name_of("${path}" name)
  add_place("${base}" "${name}")
  if(found STREQUAL "")
    message(FATAL_ERROR "clpp_embed_kernels: \"${path}\" is a folder, or is missing")
  endif()
  list(APPEND real_files "${found}")
  to_literal("${name}" name)
  string(APPEND values "inline const ::clpp::source ${identifier} = ${tables}::all.load(${name});\n")
endforeach()

set(arrays "")
set(file_rows "")
set(is_computed FALSE)
set(index 0)
string(REPEAT "." 40 one_line)
list(LENGTH places count)
while(index LESS count)
  list(GET places ${index} place)
  file(REAL_PATH "${place}" path)
  file(READ "${path}" hex HEX)
  if(NOT path IN_LIST embedded)
    list(APPEND embedded "${path}")
    file(RELATIVE_PATH name "${base}" "${path}")
    to_literal("${name}" name)
    # Characters rather than a string literal, whose length MSVC limits.
    string(REGEX REPLACE "(${one_line})" "\\1\n" bytes "${hex}")
    string(REGEX REPLACE "([^\n][^\n])" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND arrays "inline constexpr char bytes_${index}[] = {\n${bytes}0};\n")
    string(APPEND file_rows "    {${name}, {bytes_${index}, sizeof bytes_${index} - 1}},\n")
  endif()

  # All files of a name are taken, not just the first: #include_next may want another.
  cmake_path(GET place PARENT_PATH beside)
  find_headers("${path}" "${hex}")
  list(APPEND besides "${beside}")
  list(APPEND wanted ${defined})
  foreach(name IN LISTS included)
    foreach(folder IN LISTS beside real_folders)
      add_place("${folder}" "${name}")
    endforeach()
  endforeach()

  math(EXPR index "${index} + 1")
  list(LENGTH places count)
  if(index EQUAL count AND is_computed) # A macro may take any name to the folder of any file.
    list(REMOVE_DUPLICATES wanted)
    list(REMOVE_DUPLICATES besides)
    foreach(folder IN LISTS real_folders)
      add_likely_files(GLOB_RECURSE "${folder}")
    endforeach()
    foreach(folder IN LISTS besides real_folders)
      add_likely_files(GLOB "${folder}")
      foreach(name IN LISTS wanted)
        add_place("${folder}" "${name}")
      endforeach()
    endforeach()
    list(LENGTH places count)
  endif()
endwhile()

to_dependency("${HEADER}" dependencies)
string(APPEND dependencies ":")
list(REMOVE_DUPLICATES watched)
foreach(path IN LISTS embedded watched)
  to_dependency("${path}" dependency)
  string(APPEND dependencies " ${dependency}")
endforeach()
file(WRITE "${HEADER}.d" "${dependencies}\n")

list(JOIN links ",\n    " link_rows)
file(RELATIVE_PATH base_name "${top}" "${base}")
to_literal("${base_name}" base_name)
# Two libraries may embed other files under the same names, whose variables a linker would merge.
string(SHA1 digest "${arrays}${base_name}${file_rows}${link_rows}${folder_rows}${values}")
file(WRITE "${HEADER}.new" "// Generated by clpp_embed_kernels.
#pragma once

#include <clpp/detail/generated/embedded.hpp>

#include <initializer_list>

// NOLINTBEGIN
namespace ${namespace} {
inline namespace source_${digest} {
namespace ${tables} {

${arrays}
using rows = ::std::initializer_list<::clpp::detail::embedded_row>;
inline const ::clpp::detail::embedded_files all{${base_name}, rows{
${file_rows}    }, rows{
    ${link_rows}}, ::std::initializer_list<const char*>{
    ${folder_rows}}};

} // namespace ${tables}

${values}
} // namespace source_${digest}
} // namespace ${namespace}
// NOLINTEND
")
# Any new file in a watched folder runs this script, but need not make the program compile again.
file(COPY_FILE "${HEADER}.new" "${HEADER}" ONLY_IF_DIFFERENT)
file(REMOVE "${HEADER}.new")
