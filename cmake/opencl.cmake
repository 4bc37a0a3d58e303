# Provides OpenCL::OpenCL: the parent project's, else the system's, else built from Khronos's sources.

if(NOT TARGET OpenCL::OpenCL)
  find_package(OpenCL QUIET)
endif()
if(TARGET OpenCL::OpenCL OR (DEFINED CLPP_FETCH_OPENCL AND NOT CLPP_FETCH_OPENCL))
  return()
endif()

# Adds one of Khronos's projects without its install rules and its CPack configuration.
function(clpp_detail_fetch name repository commit)
  FetchContent_Declare(${name}
    GIT_REPOSITORY https://github.com/KhronosGroup/${repository}.git
    GIT_TAG ${commit}
    SOURCE_SUBDIR added-below)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR source BINARY_DIR binary)
  set(CPACK_OUTPUT_CONFIG_FILE "${binary}/CPackConfig.cmake")
  set(CPACK_SOURCE_OUTPUT_CONFIG_FILE "${binary}/CPackSourceConfig.cmake")
  add_subdirectory("${source}" "${binary}" EXCLUDE_FROM_ALL)
endfunction()

message(STATUS "clpp: no OpenCL on this system; fetching it (CLPP_FETCH_OPENCL=OFF prevents that)")
include(FetchContent)
if(NOT TARGET OpenCL::Headers)
  clpp_detail_fetch(OpenCLHeaders OpenCL-Headers
    6fe718c31a45fe25151362a72ef041c3a1047cbd) # v2026.05.29
endif()
clpp_detail_fetch(OpenCLICDLoader OpenCL-ICD-Loader
  b7bd2803acc779c03d96588e9ca9e9568a18698a) # v2026.05.29
