// The OpenCL C API, at the version that the user asked for or else the newest that the headers
// know.
#pragma once

#include <clpp/detail/base/language.hpp>

#if defined(CL_HPP_TARGET_OPENCL_VERSION) && !defined(CL_TARGET_OPENCL_VERSION)
#define CL_TARGET_OPENCL_VERSION CL_HPP_TARGET_OPENCL_VERSION
#endif

#if defined(__APPLE__) && !__has_include(<CL/cl.h>)
#ifndef CL_SILENCE_DEPRECATION
#define CL_SILENCE_DEPRECATION // Apple marks all of OpenCL as deprecated.
#endif
#include <OpenCL/cl.h>
#elif defined(CL_TARGET_OPENCL_VERSION)
#include <CL/cl.h>
#else
// Headers from before 3.1 warn about the target 310, and a later opencl.hpp refuses any target
// below its own. So the target is 300 while the headers check it, and becomes 310 only if they turn
// out to know 3.1. CL/cl_version.h is not included directly, because headers from before 2018 lack
// it.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_VERSION_3_1 1
#include <CL/cl.h>
#ifdef CL_DEVICE_UUID
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 310
#else
#undef CL_VERSION_3_1
#endif
#endif

#ifndef CL_VERSION_1_2
#error "clpp needs CL_TARGET_OPENCL_VERSION to be 120 or higher"
#endif
