# The target itself is made in cmake/clpp_bind_kernels.cmake, as users' projects build it too.
include(GNUInstallDirs)

clpp_detail_add_bindgen(obstacle)
if(obstacle)
  message(STATUS "clpp: leaving out clpp-bindgen and what needs it, as ${obstacle}")
  return()
endif()
target_compile_options(clpp-bindgen PRIVATE ${warnings})
set_target_properties(clpp-bindgen PROPERTIES EXCLUDE_FROM_ALL OFF
  EXPORT_COMPILE_COMMANDS "${CMAKE_EXPORT_COMPILE_COMMANDS}")

# It needs libclang to run, so it is installed only where its component is asked for.
install(TARGETS clpp-bindgen RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}"
  COMPONENT bindgen EXCLUDE_FROM_ALL)
