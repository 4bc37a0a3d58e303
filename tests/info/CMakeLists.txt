clpp_add_suite(info applicability_test.cpp format_test.cpp irregular_test.cpp size_test.cpp table_test.cpp)

find_path(CLPP_C_HEADERS cl_ext.h PATH_SUFFIXES CL OpenCL HINTS ${OpenCL_INCLUDE_DIRS}
  "${OpenCLHeaders_SOURCE_DIR}")
target_compile_definitions(info_tests PRIVATE
  C_HEADERS="${CLPP_C_HEADERS}"
  QUERIES_PAGE="${PROJECT_SOURCE_DIR}/docs/queries.md"
  CORRECTED_PAGE="${CMAKE_CURRENT_BINARY_DIR}/queries.md")
