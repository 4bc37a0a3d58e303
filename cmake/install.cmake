# The installed package, which may be moved: headers, CMake files, a pkg-config file, and the sources
# of clpp::compiled, the lazy loader, the module and clpp-bindgen. Nothing in it depends on the
# compiler or the processor.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# apps/, cmake/ and src/ lie side by side, as they do here.
set(home "${CMAKE_INSTALL_DATADIR}/clpp")

target_include_directories(clpp_headers INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_sources(clpp_lazy_loader INTERFACE "$<INSTALL_INTERFACE:${home}/src/clpp_lazy_loader.cpp>")
set_target_properties(clpp_headers PROPERTIES EXPORT_NAME headers)
set_target_properties(clpp_lazy_loader PROPERTIES EXPORT_NAME lazy_loader)
install(TARGETS clpp clpp_headers clpp_lazy_loader EXPORT clpp-targets)
install(EXPORT clpp-targets NAMESPACE clpp:: DESTINATION "${home}/cmake")

write_basic_package_version_file(clpp-config-version.cmake
  VERSION ${clpp_VERSION} COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
file(GLOB scripts CONFIGURE_DEPENDS cmake/clpp*.cmake)
install(FILES ${scripts} "${PROJECT_BINARY_DIR}/clpp-config-version.cmake" DESTINATION "${home}/cmake")
install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY src DESTINATION "${home}")
install(DIRECTORY apps/clpp-bindgen DESTINATION "${home}/apps" FILES_MATCHING PATTERN "*.?pp")
install(FILES LICENSE DESTINATION "${home}")

file(RELATIVE_PATH up "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${up}")
cmake_path(APPEND pc_includedir "\${prefix}" "${CMAKE_INSTALL_INCLUDEDIR}")
if(APPLE)
  set(pc_opencl "Libs: -framework OpenCL")
else()
  set(pc_opencl "Requires: OpenCL")
endif()
configure_file(cmake/clpp.pc.in clpp.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/clpp.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ ZIP)
  set(CPACK_PACKAGE_VERSION ${clpp_VERSION})
  set(CPACK_PACKAGE_FILE_NAME clpp-${clpp_VERSION})
  set(CPACK_PACKAGE_CHECKSUM SHA256)
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "${PROJECT_SOURCE_DIR}/build/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
