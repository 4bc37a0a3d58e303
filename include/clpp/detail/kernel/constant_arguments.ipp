// Explains a launch that a driver has refused because of its `constant` arguments.
#pragma once

#include <clpp/detail/kernel/argument_check.hpp>
#include <clpp/detail/kernel/work_groups.hpp>

#include <cstddef>
#include <string>

namespace clpp::detail {

/// Throws if the `constant` arguments exceed a limit of the device. Many devices run a launch that
/// is beyond these limits, so this is called only after a refusal.
CLPP_DETAIL_COLD inline void require_constant_limits(const signature& kernel,
                                                     const bound_argument* arguments,
                                                     cl_device_id device) {
    const cl_uint most = query<device_info, CL_DEVICE_MAX_CONSTANT_ARGS>(getter_of(device));
    const cl_ulong largest =
        query<device_info, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>(getter_of(device));
    std::size_t constants = 0;
    for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
        if (kernel.parameters[i].address != CL_KERNEL_ARG_ADDRESS_CONSTANT) {
            continue;
        }
        ++constants;
        const bool is_object = arguments[i].context && arguments[i].set == nullptr;
        cl_mem given = is_object ? *static_cast<const cl_mem*>(arguments[i].value) : nullptr;
        const auto bytes = given != nullptr ? query<mem_info, CL_MEM_SIZE>(getter_of(given)) : 0;
        if (bytes > largest) {
            fail<argument_error>(
                CL_OUT_OF_RESOURCES, launch_call,
                {locate(kernel, i), " is constant and is given ", bytes,
                 " bytes, but the device allows ", largest,
                 " (CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE); declare it as global const"});
        }
    }
    if (constants > most) {
        fail<argument_error>(CL_OUT_OF_RESOURCES, launch_call,
                             {"kernel \"", kernel.kernel_name, "\" has ", constants,
                              " constant parameters, but the device allows ", most,
                              " (CL_DEVICE_MAX_CONSTANT_ARGS); declare some as global const"});
    }
}

} // namespace clpp::detail
