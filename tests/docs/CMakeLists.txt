# The manual's code is compiled. A ```cpp block with a main function is a program, and is run. The
# other ```cpp blocks of a page make up, in order, the body of a function in pages.cpp.in.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")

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
      set(program docs_${name}_${programs})
      file(CONFIGURE OUTPUT ${program}.cpp CONTENT "@block@" @ONLY)
      add_executable(${program} "${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp")
      target_link_libraries(${program} PRIVATE clpp_strict)
      add_test(NAME "docs: program ${programs} of ${stem}" COMMAND ${program})
      set_tests_properties("docs: program ${programs} of ${stem}" PROPERTIES LABELS docs)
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
