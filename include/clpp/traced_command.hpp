/// @file
/// One command of a trace.
#pragma once

#include <clpp/detail/base/opencl.hpp>

#include <chrono>
#include <cstddef>
#include <string>

namespace clpp {

/// A command that is over, as `trace::commands` lists it.
struct traced_command {
    std::string name;                    ///< The kernel's, the command's, or that given to `named`.
    std::string queue_name{};            ///< As given to `trace::record`.
    std::size_t bytes = 0;               ///< What a transfer, copy or fill moved.
    cl_int status = CL_COMPLETE;         ///< CL_COMPLETE, or the negative code of a failure.
    std::chrono::nanoseconds start{};    ///< Since the trace was made, whatever the device.
    std::chrono::nanoseconds duration{}; ///< 0 if it failed, or if the driver did not time it.
};

} // namespace clpp
