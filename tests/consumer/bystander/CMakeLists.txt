# A project in LANGUAGES that finds clpp, has no loader, and links nothing. It must still build.
cmake_minimum_required(VERSION 3.21...4.0)
project(bystander LANGUAGES ${LANGUAGES})

set(CMAKE_DISABLE_FIND_PACKAGE_OpenCL ON) # FindOpenCL needs a compiler.
add_library(OpenCL::Headers INTERFACE IMPORTED)
find_package(clpp REQUIRED COMPONENTS headers)
