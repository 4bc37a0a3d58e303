#pragma once

#include <clpp/detail/kernel/argument_check.hpp>
#include <clpp/detail/kernel/constant_arguments.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace clpp::detail {

inline bool is_constant(const parameter& wanted) noexcept {
    return wanted.address == CL_KERNEL_ARG_ADDRESS_CONSTANT;
}

CLPP_DETAIL_BODY constant_arguments::constant_arguments(const signature& kernel) {
    if (std::any_of(kernel.parameters.begin(), kernel.parameters.end(), is_constant)) {
        buffers_ = std::vector<cl_mem>(kernel.parameters.size());
    }
}

CLPP_DETAIL_BODY std::string constant_arguments::broken_limit(const signature& kernel,
                                                              cl_device_id device) const {
    if (buffers_.empty()) {
        return {};
    }
    const auto given = static_cast<std::size_t>(
        std::count_if(kernel.parameters.begin(), kernel.parameters.end(), is_constant));
    const cl_uint most = query<device_info, CL_DEVICE_MAX_CONSTANT_ARGS>(getter_of(device));
    if (given > most) {
        return concat({"kernel \"", kernel.kernel_name, "\" has ", given,
                       " constant parameters, but the device allows ", most,
                       " (CL_DEVICE_MAX_CONSTANT_ARGS); declare some as global const"});
    }
    const cl_ulong largest =
        query<device_info, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>(getter_of(device));
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
        if (!is_constant(kernel.parameters[i]) || buffers_[i] == nullptr) {
            continue;
        }
        if (const auto bytes = query<mem_info, CL_MEM_SIZE>(getter_of(buffers_[i]));
            bytes > largest) {
            return concat({locate(kernel, i), " is constant and is given ", bytes,
                           " bytes, but the device allows ", largest,
                           " (CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE); declare it as global const"});
        }
    }
    return {};
}

} // namespace clpp::detail
