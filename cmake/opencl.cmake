# Provides OpenCL::OpenCL: the parent project's, else the system's, else built from Khronos's sources.

if(NOT TARGET OpenCL::OpenCL)
  find_package(OpenCL QUIET)
endif()

if(NOT TARGET OpenCL::OpenCL)
  message(STATUS "clpp: no OpenCL on this system; fetching the Khronos headers and ICD loader")
  include(FetchContent)
  FetchContent_Declare(OpenCLHeaders
    GIT_REPOSITORY https://github.com/KhronosGroup/OpenCL-Headers.git
    GIT_TAG 6fe718c31a45fe25151362a72ef041c3a1047cbd) # v2026.05.29
  FetchContent_Declare(OpenCLICDLoader
    GIT_REPOSITORY https://github.com/KhronosGroup/OpenCL-ICD-Loader.git
    GIT_TAG b7bd2803acc779c03d96588e9ca9e9568a18698a) # v2026.05.29
  FetchContent_MakeAvailable(OpenCLHeaders OpenCLICDLoader)
endif()
