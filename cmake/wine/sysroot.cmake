# Fills ${sysroot} with the host's portable headers, apart from its C library's, and with an import
# library for OpenCL.dll.

find_path(host_include CL/cl.h PATHS /usr/local/include /usr/include
  NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
file(COPY "${host_include}/CL" DESTINATION "${sysroot}/include")

# Catch2 2 is one header. Version 3 is a library, which the tests fetch and build.
if(EXISTS "${host_include}/catch2/catch.hpp" AND EXISTS "${host_include}/../lib/cmake/Catch2")
  file(COPY "${host_include}/catch2" DESTINATION "${sysroot}/include")
  file(COPY "${host_include}/../lib/cmake/Catch2" DESTINATION "${sysroot}/lib/cmake"
    PATTERN "Catch2Targets-*" EXCLUDE)
endif()

# The lazy loader's source names every function that a loader exports.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../src/clpp_lazy_loader.cpp" exports REGEX "^CLPP_FORWARD")
list(TRANSFORM exports REPLACE "^[A-Z_]+\\(([A-Za-z0-9]+),.*" "\\1\n")
file(WRITE "${sysroot}/lib/OpenCL.def" "LIBRARY OpenCL.dll\nEXPORTS\n" ${exports})
execute_process(COMMAND x86_64-w64-mingw32-dlltool -d OpenCL.def -l libOpenCL.a
  WORKING_DIRECTORY "${sysroot}/lib" COMMAND_ERROR_IS_FATAL ANY)
