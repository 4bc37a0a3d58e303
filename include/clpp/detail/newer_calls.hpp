// The calls of OpenCL 2.0 and later that the user's target version hides. Declaring them here lets
// clpp behave the same at every target. A program references one only if it uses the feature.
#pragma once

#include <clpp/detail/opencl.hpp>

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter)
namespace clpp::detail {
extern "C" {

#ifndef CL_VERSION_2_0
CL_API_ENTRY cl_int CL_API_CALL clGetPipeInfo(cl_mem, cl_uint, std::size_t, void*, std::size_t*);
#endif

#ifndef CL_VERSION_3_0
CL_API_ENTRY cl_int CL_API_CALL
clSetContextDestructorCallback(cl_context, void(CL_CALLBACK*)(cl_context, void*), void*);
#endif
}
} // namespace clpp::detail
// NOLINTEND(readability-identifier-naming, readability-named-parameter)
