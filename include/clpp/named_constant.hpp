/// @file
/// A constant of the C API with its name.
#pragma once

#include <clpp/detail/base/opencl.hpp>

#include <string_view>

namespace clpp {

/// A flag or an enumerator of the C API.
struct named_constant {
    cl_long value;         ///< Its value.
    std::string_view name; ///< Such as "CL_DEVICE_TYPE_GPU".
};

} // namespace clpp
