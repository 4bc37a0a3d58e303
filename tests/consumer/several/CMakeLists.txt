# A project whose directories each find clpp for themselves, and which exports a static library
# that links clpp::compiled.
cmake_minimum_required(VERSION 3.21...4.0)
project(several LANGUAGES CXX)

add_subdirectory(library)
add_subdirectory(program)
