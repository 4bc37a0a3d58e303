include(GNUInstallDirs)
find_package(Threads REQUIRED)

add_executable(clpp-info
  answer.cpp doctor.cpp icd_files.cpp json.cpp json_report.cpp lines.cpp loader.cpp main.cpp
  null_platform.cpp options.cpp properties.cpp styles.cpp subject.cpp inventory.cpp text_report.cpp
  wording.cpp)
# Most of each file's time goes into the table of queries, so they are compiled as one.
set_target_properties(clpp-info PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# The loader describes itself only through a call that OpenCL 1.2 deprecated.
target_compile_definitions(clpp-info PRIVATE
  CL_USE_DEPRECATED_OPENCL_1_1_APIS $<$<BOOL:${WIN32}>:_CRT_SECURE_NO_WARNINGS NOMINMAX>)
target_link_libraries(clpp-info PRIVATE clpp_strict Threads::Threads ${CMAKE_DL_LIBS})
clpp_test_as_example(clpp-info)

# Optional, so that the headers can be installed without building anything.
install(TARGETS clpp-info RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT tools OPTIONAL)
