# The manual's code is compiled. A ```cpp block with a main function is a program, and is run. The
# other ```cpp blocks of a page make up, in order, the body of a function in pages.cpp.in. A program
# that includes "NAME.cl.hpp" is bound to the page's ```c block that starts with "// NAME.cl".
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")

function(add_manual_program program test code page)
  if(code MATCHES "#include \"([a-z_]+\\.cl)\\.hpp\"")
    set(kernels "${CMAKE_MATCH_1}")
    if(NOT CLPP_BINDGEN_EXECUTABLE AND NOT TARGET clpp-bindgen)
      clpp_skip_test("${test}" "it needs libclang")
      return()
    endif()
  endif()
  file(CONFIGURE OUTPUT ${program}.cpp CONTENT "@code@" @ONLY)
  add_executable(${program} "${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp")
  target_link_libraries(${program} PRIVATE clpp_strict)
  if(DEFINED kernels)
    file(READ "${page}" text)
    string(REGEX MATCH "// ${kernels}\n[^`]*" text "${text}")
    file(CONFIGURE OUTPUT ${kernels} CONTENT "@text@" @ONLY)
    clpp_bind_kernels(${program} FILES "${CMAKE_CURRENT_BINARY_DIR}/${kernels}")
  endif()
  add_test(NAME "${test}" COMMAND ${program})
  set_tests_properties("${test}" PROPERTIES LABELS docs)
endfunction()

set(body "")
foreach(page IN LISTS pages)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
  cmake_path(GET page STEM stem)
  string(MAKE_C_IDENTIFIER "${stem}" name)
  file(READ "${page}" rest)
  set(statements "")
  set(programs 0)
  while(rest MATCHES "```cpp\n([^`]*)```(.*)")
    set(block "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    if(block MATCHES "int main\\(")
      math(EXPR programs "${programs} + 1")
      add_manual_program(docs_${name}_${programs} "docs: program ${programs} of ${stem}" "${block}" "${page}")
    else()
      string(REGEX REPLACE "#include <[^>]+>[^\n]*\n" "" block "${block}")
      string(APPEND statements "${block}")
    endif()
  endwhile()
  string(APPEND body "PAGE(${name}) {\n${statements}}\n\n")
endforeach()

configure_file(pages.cpp.in pages.cpp @ONLY)

# So are the snippets in the headers' comments, each as a function of its own.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.hpp")
add_custom_command(OUTPUT snippets.cpp
  COMMAND "${CMAKE_COMMAND}" "-DINCLUDE=${PROJECT_SOURCE_DIR}/include"
    "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/extract_snippets.cmake"
  DEPENDS ${headers} extract_snippets.cmake pages.cpp.in VERBATIM)

add_library(docs_pages OBJECT "${CMAKE_CURRENT_BINARY_DIR}/pages.cpp"
  "${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp")
target_link_libraries(docs_pages PRIVATE
  $<IF:$<BOOL:${CLPP_BUILD_HEADER_ONLY}>,clpp::clpp,clpp::compiled>)
