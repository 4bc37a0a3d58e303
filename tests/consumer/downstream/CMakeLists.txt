# A user of the library that ../several has installed. It finds clpp before it enables C++.
cmake_minimum_required(VERSION 3.21...4.0)
project(downstream LANGUAGES C)

find_package(clpp REQUIRED)
find_package(counter REQUIRED)
enable_language(CXX)

add_executable(program ../several/program/program.cpp)
target_link_libraries(program PRIVATE counter)
file(GENERATE OUTPUT flags.txt CONTENT "$<TARGET_PROPERTY:program,COMPILE_DEFINITIONS>\n")
