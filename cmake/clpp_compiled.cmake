# clpp::compiled: the bodies of clpp's functions, compiled once and not in every file. The library
# is built in the user's project, and only if something links it, so the package holds no binary.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21...4.0)

function(clpp_detail_add_compiled)
  if(TARGET clpp::compiled OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()

  cmake_path(SET folder NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/compiled")
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(GLOB sources "${pattern}/*.cpp")
  add_library(clpp_compiled STATIC EXCLUDE_FROM_ALL ${sources})
  target_compile_definitions(clpp_compiled PUBLIC CLPP_COMPILED)
  target_link_libraries(clpp_compiled PUBLIC clpp::headers)
  if(TARGET OpenCL::OpenCL) # Without one, the program brings clpp::lazy_loader.
    target_link_libraries(clpp_compiled INTERFACE clpp::clpp)
  endif()
  # A unity build would put the add-ons into programs that use none. The rest keeps the tools that
  # the project runs on its own sources away from these.
  set_target_properties(clpp_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
    AUTOMOC OFF AUTORCC OFF AUTOUIC OFF CXX_SCAN_FOR_MODULES OFF EXPORT_COMPILE_COMMANDS OFF
    CXX_CLANG_TIDY "" CXX_CPPCHECK "" CXX_CPPLINT "" CXX_INCLUDE_WHAT_YOU_USE "")

  # Of the two symbols of an inline constructor, clang would keep only the one for base classes.
  target_compile_options(clpp_compiled PRIVATE
    "$<$<CXX_COMPILER_ID:Clang,AppleClang,IntelLLVM>:SHELL:-Xclang -mno-constructor-aliases>")

  if(MSVC)
    target_compile_options(clpp_compiled PRIVATE /EHc-) # The lazy loader's C functions throw.
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # In a program that also links the lazy loader, the real one is unused and must not be required.
    target_link_options(clpp_compiled INTERFACE
      "$<$<BOOL:$<TARGET_PROPERTY:CLPP_LAZY_LOADER>>:LINKER:--as-needed>")
  endif()

  # CMake exports a user's library only if all that it links is exported or imported. An alias of
  # the library would be neither.
  add_library(clpp::compiled INTERFACE IMPORTED GLOBAL)
  target_link_libraries(clpp::compiled INTERFACE clpp_compiled)
endfunction()

clpp_detail_add_compiled()
if(NOT TARGET clpp::compiled)
  cmake_language(DEFER CALL clpp_detail_add_compiled) # The project may enable C++ further down.
endif()

cmake_policy(POP)
