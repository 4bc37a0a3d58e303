# libFuzzer targets, for clang: -DCLPP_BUILD_FUZZERS=ON. docs/testing.md shows how to run them.
option(CLPP_BUILD_FUZZERS "Build the libFuzzer targets" OFF)
if(NOT CLPP_BUILD_FUZZERS)
  return()
endif()

set(instrumentation -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
foreach(name includes entry)
  add_executable(fuzz_${name} fuzzer.cpp)
  target_link_libraries(fuzz_${name} PRIVATE clpp_strict_header_only) # To instrument all of it.
  target_compile_definitions(fuzz_${name} PRIVATE PROPERTY=check_${name})
  target_compile_options(fuzz_${name} PRIVATE -O1 -g1 ${instrumentation})
  target_link_options(fuzz_${name} PRIVATE ${instrumentation})
endforeach()
