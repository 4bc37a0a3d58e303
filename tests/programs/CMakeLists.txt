clpp_add_suite(programs creation_test.cpp driver_files_test.cpp include_property_test.cpp
  include_test.cpp log_test.cpp options_test.cpp source_test.cpp)

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  set(preprocessor "${CMAKE_CXX_COMPILER}")
  add_test(NAME "programs: embedded kernels are what load_source reads and follow changes"
    COMMAND "${CMAKE_COMMAND}" "-DCLPP=${PROJECT_SOURCE_DIR}" "-DGENERATOR=${CMAKE_GENERATOR}"
      "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/embed"
      "-DOPENCL_INCLUDES=$<TARGET_PROPERTY:OpenCL::OpenCL,INTERFACE_INCLUDE_DIRECTORIES>"
      "-DFLAGS=${CMAKE_CXX_FLAGS}" "-DSTANDARD=${CMAKE_CXX_STANDARD}"
      "-DLIBRARIES=$<TARGET_FILE:clpp_compiled>$<SEMICOLON>$<TARGET_FILE:OpenCL::OpenCL>"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/embed_test.cmake")
  set_tests_properties("programs: embedded kernels are what load_source reads and follow changes"
    PROPERTIES LABELS compiler TIMEOUT 300)
endif()
target_compile_definitions(programs_tests PRIVATE PREPROCESSOR="${preprocessor}")
