cmake_minimum_required(VERSION 3.21...4.0)
project(test_package LANGUAGES CXX)

find_package(clpp CONFIG REQUIRED)

add_executable(test_package test_package.cpp)
target_link_libraries(test_package PRIVATE clpp::clpp)
