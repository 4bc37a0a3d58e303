include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.21...4.0)

# clpp_embed_kernels(<target> FILES <file>...
#                    [INCLUDE_DIRECTORIES <folder>...] [NAMESPACE <name>] [HEADER <name>])
#
# Generates a header for <target> with a clpp::source for each file, includes and all: blur.cl
# becomes <namespace>::blur_cl. The namespace is <target>_kernels and the header
# <target>_kernels.hpp unless others are given. Call it in the directory that made the target.
function(clpp_embed_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE;HEADER" "FILES;INCLUDE_DIRECTORIES")
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "clpp_embed_kernels: \"${target}\" is not a target")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "clpp_embed_kernels: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_FILES)
    message(FATAL_ERROR "clpp_embed_kernels: FILES names no file")
  endif()

  if(NOT DEFINED arg_NAMESPACE)
    string(MAKE_C_IDENTIFIER "${target}_kernels" arg_NAMESPACE)
  elseif(NOT "::${arg_NAMESPACE}" MATCHES "^(::[A-Za-z_][A-Za-z0-9_]*)+$")
    message(FATAL_ERROR "clpp_embed_kernels: \"${arg_NAMESPACE}\" is not a C++ namespace")
  endif()
  if(NOT DEFINED arg_HEADER)
    set(arg_HEADER "${target}_kernels.hpp")
  endif()

  set(files "")
  set(names "")
  foreach(file IN LISTS arg_FILES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER "${name}" name)
    list(FIND names "${name}" taken)
    if(taken GREATER -1)
      list(GET files ${taken} other)
      message(FATAL_ERROR "clpp_embed_kernels: \"${other}\" and \"${file}\" would both be "
        "${name}; embed one in a second call, with another NAMESPACE and HEADER")
    endif()
    list(APPEND files "${file}")
    list(APPEND names "${name}")
  endforeach()

  set(folders "")
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND folders "${folder}")
  endforeach()

  # Paths reach the script in a file: a command line would have to survive every shell.
  set(output_folder "${CMAKE_CURRENT_BINARY_DIR}/clpp_embedded/${target}")
  set(header "${output_folder}/${arg_HEADER}")
  file(GENERATE OUTPUT "${header}.in" CONTENT "set(base [==[${CMAKE_CURRENT_SOURCE_DIR}]==])
set(top [==[${CMAKE_SOURCE_DIR}]==])
set(build_folder [==[${CMAKE_BINARY_DIR}]==])
set(files [==[${files}]==])
set(names [==[${names}]==])
set(folders [==[${folders}]==])
set(namespace [==[${arg_NAMESPACE}]==])
")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/clpp_embed_generate.cmake")
  add_custom_command(OUTPUT "${header}"
    COMMAND "${CMAKE_COMMAND}" "-DHEADER=${header}" -P "${script}"
    DEPENDS ${files} "${header}.in" "${script}"
    DEPFILE "${header}.d"
    COMMENT "Embedding kernels in ${arg_HEADER}"
    VERBATIM)
  target_sources(${target} PRIVATE "${header}")
  target_include_directories(${target} PRIVATE "${output_folder}")
endfunction()

cmake_policy(POP)
