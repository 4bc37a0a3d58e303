# vcpkg's manifest cannot compute its version.
cmake_minimum_required(VERSION 3.21...4.0)

file(READ "${ROOT}/packaging/vcpkg/clpp/vcpkg.json" manifest)
string(JSON port_version GET "${manifest}" version)
if(NOT port_version STREQUAL VERSION)
  message(FATAL_ERROR "vcpkg.json has the version ${port_version}; clpp has ${VERSION}")
endif()
