# Builds Windows programs on Linux with MinGW, and runs them with Wine, whose OpenCL.dll leads to the
# host's drivers.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
find_program(CMAKE_CXX_COMPILER NAMES x86_64-w64-mingw32-g++-posix x86_64-w64-mingw32-g++ REQUIRED)
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_CURRENT_LIST_DIR}/run;${CMAKE_BINARY_DIR}/wine-prefix")

set(sysroot "${CMAKE_BINARY_DIR}/sysroot")
list(APPEND CMAKE_FIND_ROOT_PATH "${sysroot}")
list(APPEND CMAKE_PREFIX_PATH "${sysroot}")
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

get_property(in_try_compile GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT in_try_compile AND NOT EXISTS "${sysroot}/lib/libOpenCL.a")
  include("${CMAKE_CURRENT_LIST_DIR}/sysroot.cmake")
endif()
