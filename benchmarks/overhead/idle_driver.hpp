// The objects of a driver that does nothing. Calls reach it through the system's ICD loader.
#pragma once

#include <CL/cl.h>

#include <cstddef>

namespace idle {

cl_device_id device();
cl_command_queue queue();
/// A buffer of 1024 floats.
cl_mem buffer();
/// A kernel of four parameters.
cl_kernel kernel();

/// The calls of clEnqueueNDRangeKernel so far.
std::size_t launches();
/// The calls of operator new so far.
std::size_t allocations();

} // namespace idle
