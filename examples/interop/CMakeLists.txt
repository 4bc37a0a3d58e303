# clpp beside other OpenCL libraries. Each example is built only where its library is installed.

# clpp_add_interop_example(<name> <header> [<library>])
function(clpp_add_interop_example name header)
  find_path(CLPP_${name}_INCLUDE_DIR ${header})
  set(library "")
  if(ARGN)
    find_library(CLPP_${name}_LIBRARY ${ARGN})
    set(library "${CLPP_${name}_LIBRARY}")
  endif()
  mark_as_advanced(CLPP_${name}_INCLUDE_DIR CLPP_${name}_LIBRARY)
  if(NOT CLPP_${name}_INCLUDE_DIR OR library MATCHES "-NOTFOUND$")
    message(STATUS "clpp: no <${header}> or its library; leaving out the example ${name}")
    return()
  endif()
  add_library(${name}_library INTERFACE)
  target_include_directories(${name}_library SYSTEM INTERFACE "${CLPP_${name}_INCLUDE_DIR}")
  target_link_libraries(${name}_library INTERFACE ${library})
  clpp_add_example(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ${name}_library)
endfunction()

clpp_add_interop_example(with_boost_compute boost/compute/core.hpp)
clpp_add_interop_example(with_clblast clblast_c.h clblast)
clpp_add_interop_example(with_opencl_hpp CL/opencl.hpp)

if(TARGET with_boost_compute)
  # Older versions of Boost use std::unary_function, which libc++ has removed.
  target_compile_definitions(with_boost_compute_library INTERFACE
    _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION)
endif()
