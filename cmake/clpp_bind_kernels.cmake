include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.21...4.0)

# Sets `obstacle` to why clpp-bindgen cannot be built here, or to nothing.
function(clpp_detail_find_libclang obstacle)
  set(${obstacle} "" PARENT_SCOPE)
  if(CMAKE_CROSSCOMPILING)
    set(${obstacle} "a cross build cannot run a clpp-bindgen of its own. Build one for the host, \
and set CLPP_BINDGEN_EXECUTABLE to its path" PARENT_SCOPE)
    return()
  endif()

  if(CLPP_LIBCLANG_ROOT)
    set(roots "${CLPP_LIBCLANG_ROOT}")
  else()
    file(GLOB roots /usr/lib/llvm-* /usr/lib64/llvm* /usr/lib/llvm/* /usr/local/llvm*)
    list(SORT roots COMPARE NATURAL ORDER DESCENDING)
    cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST from_environment)
    list(PREPEND roots ${CMAKE_PREFIX_PATH} ${from_environment})
    list(APPEND roots ${CMAKE_SYSTEM_PREFIX_PATH}
      /opt/homebrew/opt/llvm /usr/local/opt/llvm "$ENV{ProgramFiles}/LLVM")
  endif()

  # The library, its interface and clang's headers for OpenCL must be of one version.
  foreach(root IN LISTS roots)
    if(NOT EXISTS "${root}/include/clang-c/Index.h")
      continue()
    endif()
    unset(clpp_libclang)
    find_library(clpp_libclang NAMES clang libclang PATHS "${root}/lib" "${root}/lib64"
      NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    file(GLOB headers "${root}/lib*/clang/*/include/opencl-c-base.h")
    if(clpp_libclang AND headers)
      list(SORT headers COMPARE NATURAL)
      list(GET headers -1 header)
      cmake_path(GET header PARENT_PATH clang_headers)
      set(libclang_root "${root}" PARENT_SCOPE)
      set(libclang_library "${clpp_libclang}" PARENT_SCOPE)
      set(clang_headers "${clang_headers}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${obstacle} "libclang was not found. Install it with its headers (Debian and Ubuntu: \
libclang-dev; conda-forge: clangdev; Homebrew: llvm), set CLPP_LIBCLANG_ROOT to the folder that has \
include/clang-c, or set CLPP_BINDGEN_EXECUTABLE to a clpp-bindgen that is built already" PARENT_SCOPE)
endfunction()

# Adds the target clpp-bindgen, unless there is an `obstacle`. Like clpp::compiled it is built in
# the user's project, so that the package holds no binary and needs no libclang.
function(clpp_detail_add_bindgen obstacle)
  set(${obstacle} "" PARENT_SCOPE)
  if(TARGET clpp-bindgen)
    return()
  endif()
  clpp_detail_find_libclang(missing)
  if(missing)
    set(${obstacle} "${missing}" PARENT_SCOPE)
    return()
  endif()

  cmake_path(SET folder NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../apps/clpp-bindgen")
  set(sources checked_reading constant_reader definitions device_checks directives header_output
    interface_reader kernel_mentions kernel_reader layout main names numbers parsed_file profiles
    quoting settings source_output source_tree type_reader types_output variability)
  list(TRANSFORM sources REPLACE ".+" "${folder}/\\0.cpp")
  add_executable(clpp-bindgen EXCLUDE_FROM_ALL ${sources})

  # As a definition on the command line, a path would have to survive every shell.
  set(own_folder "${CMAKE_CURRENT_BINARY_DIR}/clpp_bindgen")
  string(HEX "${clang_headers}" bytes)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(CONFIGURE OUTPUT "${own_folder}/clang_headers.hpp" @ONLY
    CONTENT "#pragma once\ninline constexpr const char* clang_headers = \"@bytes@\";\n")
  target_include_directories(clpp-bindgen PRIVATE "${own_folder}")
  target_include_directories(clpp-bindgen SYSTEM PRIVATE "${libclang_root}/include")
  target_link_libraries(clpp-bindgen PRIVATE clpp::headers "${libclang_library}")
  # Most of each file's time goes into its headers, so they are compiled as one. The rest keeps the
  # tools that the project runs on its own sources away from these.
  set_target_properties(clpp-bindgen PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH OFF SKIP_BUILD_RPATH OFF
    AUTOMOC OFF AUTORCC OFF AUTOUIC OFF CXX_SCAN_FOR_MODULES OFF EXPORT_COMPILE_COMMANDS OFF
    CXX_CLANG_TIDY "" CXX_CPPCHECK "" CXX_CPPLINT "" CXX_INCLUDE_WHAT_YOU_USE "")
  if(MINGW) # The program starts in wmain.
    target_link_options(clpp-bindgen PRIVATE -municode)
  endif()
  if(WIN32) # It looks for a library beside the program.
    add_custom_command(TARGET clpp-bindgen POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy_if_different
      "${libclang_root}/bin/libclang.dll" "$<TARGET_FILE_DIR:clpp-bindgen>" VERBATIM)
  endif()
endfunction()

# clpp_bind_kernels(<target> [PUBLIC] FILES <file>...
#                   [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <option>...] [EMBED <file>...]
#                   [ASSUME_DEFINED <name>[=<value>]...] [ASSUME_UNDEFINED <name>...]
#                   [VENDORS <vendor>...]
#                   [NAMESPACE <outer>] [NAME <name>]
#                   [TYPES <struct>=<type>... TYPE_HEADERS <header>...])
#
# For each file, such as n_body.cl, generates the header n_body.cl.hpp with the namespace n_body_cl,
# and adds a source with the kernels' text to <target>. Call it in the directory that made the
# target. docs/bindings.md has the rest.
function(clpp_bind_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PUBLIC" "NAMESPACE;NAME"
    "FILES;INCLUDE_DIRECTORIES;OPTIONS;EMBED;TYPES;TYPE_HEADERS;ASSUME_DEFINED;ASSUME_UNDEFINED;VENDORS")
  list(LENGTH arg_FILES count)
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "clpp_bind_kernels: \"${target}\" is not a target")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "clpp_bind_kernels: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(count EQUAL 0)
    message(FATAL_ERROR "clpp_bind_kernels: FILES names no file")
  elseif(DEFINED arg_NAME AND count GREATER 1)
    message(FATAL_ERROR "clpp_bind_kernels: NAME is for one file, but FILES names ${count}")
  endif()

  if(CLPP_BINDGEN_EXECUTABLE)
    if(NOT IS_ABSOLUTE "${CLPP_BINDGEN_EXECUTABLE}" OR NOT EXISTS "${CLPP_BINDGEN_EXECUTABLE}")
      message(FATAL_ERROR "clpp_bind_kernels: CLPP_BINDGEN_EXECUTABLE is "
        "\"${CLPP_BINDGEN_EXECUTABLE}\", which is not the full path of a file")
    endif()
    set(generator "${CLPP_BINDGEN_EXECUTABLE}")
  else()
    clpp_detail_add_bindgen(obstacle)
    if(obstacle)
      message(FATAL_ERROR "clpp_bind_kernels: ${obstacle}.")
    endif()
    set(generator clpp-bindgen)
  endif()

  # Each namespace has a folder, so that "outer/n_body.cl.hpp" tells files of one name apart.
  set(target_folder "${CMAKE_CURRENT_BINARY_DIR}/clpp_bound/${target}")
  set(output_folder "${target_folder}")
  set(outer "")
  string(REPLACE "::" ";" parts "${arg_NAMESPACE}")
  foreach(part IN LISTS parts)
    string(MAKE_C_IDENTIFIER "${part}" part)
    string(APPEND output_folder "/${part}")
    string(APPEND outer "${part}::")
  endforeach()

  set(arguments "-o\n${output_folder}\n--origin\n${PROJECT_NAME}/${target}\n")
  set(lists INCLUDE_DIRECTORIES EMBED TYPES TYPE_HEADERS NAMESPACE NAME
    ASSUME_DEFINED ASSUME_UNDEFINED VENDORS)
  set(flags -I --embed --type --type-header --namespace --name
    --assume-defined --assume-undefined --vendor)
  foreach(list flag IN ZIP_LISTS lists flags)
    foreach(value IN LISTS arg_${list})
      string(APPEND arguments "${flag}\n${value}\n")
    endforeach()
  endforeach()
  list(JOIN arg_OPTIONS "\n" options)

  # For Make, CMake adds each new depfile to what it has gathered in this file. A header that is
  # gone would stay there, and have the generator run on every build.
  set(forget_dependencies "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(forget_dependencies COMMAND "${CMAKE_COMMAND}" -E rm -f
      "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal")
  endif()

  foreach(file IN LISTS arg_FILES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file FILENAME name)
    if(DEFINED arg_NAME)
      set(name "${arg_NAME}")
    endif()
    string(MAKE_C_IDENTIFIER "${name}" identifier)
    string(PREPEND identifier "${outer}")
    get_property(other TARGET ${target} PROPERTY "clpp_detail_bound_${identifier}")
    if(other)
      message(FATAL_ERROR "clpp_bind_kernels: \"${other}\" and \"${file}\" would both be "
        "${identifier}; bind one in a second call, with a NAME or a NAMESPACE")
    endif()
    set_property(TARGET ${target} PROPERTY "clpp_detail_bound_${identifier}" "${file}")

    # The arguments go in a file: a command line would have to survive every shell.
    set(output "${output_folder}/${name}")
    file(GENERATE OUTPUT "${output}.arguments"
      CONTENT "${arguments}--stamp\n${output}.stamp\n${file}\n${options}\n" TARGET ${target})
    # The real outputs are byproducts, as those may keep their dates and so compile nothing again.
    add_custom_command(OUTPUT "${output}.stamp" BYPRODUCTS "${output}.hpp" "${output}.cpp"
      COMMAND "${generator}" "@${output}.arguments"
      ${forget_dependencies}
      DEPENDS "${file}" "${output}.arguments" "${generator}"
      DEPFILE "${output}.stamp.d"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Binding the kernels of ${identifier}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}.stamp" "${output}.hpp" "${output}.cpp")
    set_source_files_properties("${output}.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()

  set(scope PRIVATE)
  if(arg_PUBLIC)
    set(scope PUBLIC)
  endif()
  target_include_directories(${target} ${scope}
    "$<BUILD_INTERFACE:${target_folder}>" "$<BUILD_INTERFACE:${output_folder}>")
  if(DEFINED arg_TYPE_HEADERS) # The generated header lies elsewhere, and includes them by these names.
    target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
  endif()
endfunction()

cmake_policy(POP)
