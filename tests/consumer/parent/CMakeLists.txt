# A project that takes clpp by add_subdirectory, and checks that it gets nothing it did not ask for.
# OPENCL says where its own OpenCL targets come from: nowhere, FindOpenCL or Khronos.
cmake_minimum_required(VERSION 3.21...4.0)
project(parent LANGUAGES CXX)
enable_testing()

function(expect_equal what actual expected)
  if(NOT "${actual}" STREQUAL "${expected}")
    message(SEND_ERROR "${what}: \"${actual}\" instead of \"${expected}\"")
  endif()
endfunction()

if(OPENCL STREQUAL "FindOpenCL")
  find_package(OpenCL REQUIRED)
  target_compile_definitions(OpenCL::OpenCL INTERFACE PARENTS_LOADER)
elseif(OPENCL STREQUAL "Khronos")
  # Few systems package the loader's CMake files, so its target is made here in Khronos's shape.
  find_package(OpenCLHeaders CONFIG REQUIRED)
  find_library(loader OpenCL REQUIRED)
  add_library(OpenCL INTERFACE)
  add_library(OpenCL::OpenCL ALIAS OpenCL)
  target_link_libraries(OpenCL INTERFACE OpenCL::Headers "${loader}")
  target_compile_definitions(OpenCL INTERFACE PARENTS_LOADER)
  target_compile_definitions(OpenCL::Headers INTERFACE PARENTS_HEADERS)
endif()

get_cmake_property(old_entries CACHE_VARIABLES)
add_subdirectory("${CLPP_DIR}" clpp)
get_cmake_property(new_entries CACHE_VARIABLES)

# project() makes some entries, and FindOpenCL others if the parent has not run it.
list(REMOVE_ITEM new_entries ${old_entries} clpp_SOURCE_DIR clpp_BINARY_DIR clpp_IS_TOP_LEVEL)
if(OPENCL STREQUAL "nowhere")
  list(FILTER new_entries EXCLUDE REGEX "OpenCL|OPENCL")
endif()
if(CLPP_INSTALL)
  list(FILTER new_entries EXCLUDE REGEX "CMAKE_INSTALL_|GNUInstallDirs")
endif()
expect_equal("New cache entries" "${new_entries}" "")
expect_equal("The parent's version" "${CMAKE_PROJECT_VERSION}" "")

get_directory_property(targets DIRECTORY "${CLPP_DIR}" BUILDSYSTEM_TARGETS)
expect_equal("Targets" "${targets}" "clpp_headers;clpp;clpp_lazy_loader;clpp_compiled")
foreach(property SUBDIRECTORIES TESTS)
  get_directory_property(value DIRECTORY "${CLPP_DIR}" ${property})
  expect_equal(${property} "${value}" "")
endforeach()

add_executable(with_loader probe.cpp)
target_link_libraries(with_loader PRIVATE clpp::clpp)
add_executable(with_compiled EXCLUDE_FROM_ALL probe.cpp)
target_link_libraries(with_compiled PRIVATE clpp::compiled)
add_library(without_loader INTERFACE)
target_link_libraries(without_loader INTERFACE clpp::headers)
file(GENERATE OUTPUT flags.txt CONTENT "\
clpp: $<TARGET_PROPERTY:with_loader,COMPILE_DEFINITIONS>$<TARGET_PROPERTY:with_loader,COMPILE_OPTIONS>
headers: $<TARGET_PROPERTY:without_loader,INTERFACE_COMPILE_DEFINITIONS>
")

# A library that has clpp in its interface can be exported if clpp is installed with it.
if(CLPP_INSTALL)
  add_library(on_compiled INTERFACE)
  target_link_libraries(on_compiled INTERFACE clpp::compiled)
  install(TARGETS without_loader on_compiled EXPORT parent)
  install(EXPORT parent DESTINATION share/parent)
  export(EXPORT clpp-targets NAMESPACE clpp:: FILE clpp-targets.cmake)
  export(EXPORT parent FILE parent.cmake)
endif()
