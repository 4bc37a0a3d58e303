// What OpenCL does when it is given no platform. clpp never leaves that to the loader, so these are
// calls of the C API.
#pragma once

#include "inventory.hpp"

#include <clpp.hpp>

#include <span>

namespace clpp_info {

/// The one of `drivers` that a NULL platform stands for; empty if the loader refuses NULL.
clpp::platform platform_behind_null(std::span<const clpp::platform> drivers);

/// clCreateContextFromType. Throws clpp::error.
clpp::context context_from_type(const cl_context_properties* settings, cl_device_type type);

void print_null_platform_behavior(const inventory& found);

} // namespace clpp_info
