#pragma once

#include <clpp/detail/kernel/sub_groups.hpp>

namespace clpp::detail {

inline bool has_core_sub_groups(const device& dev) {
    return has_version<2, 1>(dev) &&
           dev.try_get_info<device_info::max_num_sub_groups>().value_or(0) != 0;
}

CLPP_DETAIL_BODY bool has_sub_groups(const device& dev) {
    return has_core_sub_groups(dev) || dev.has_extension("cl_khr_subgroups") ||
           dev.has_extension("cl_intel_subgroups");
}

CLPP_DETAIL_BODY sub_group_function* choose_sub_group_function(const device& dev,
                                                               sub_group_function* core) {
    if (has_core_sub_groups(dev)) {
        return core;
    }
    auto* const found = find_function<sub_group_function>(
        query_raw<cl_platform_id>(dev.get(), device_info::platform), "clGetKernelSubGroupInfoKHR");
    if (found == nullptr) {
        fail_unsupported(dev, sub_group_call, "questions about sub-groups");
    }
    return found;
}

CLPP_DETAIL_BODY sizes3 suggest_local_size(cl_kernel kernel, const device& dev,
                                           cl_command_queue queue, const geometry& shape) {
    using function = cl_int CL_API_CALL(cl_command_queue, cl_kernel, cl_uint, const std::size_t*,
                                        const std::size_t*, std::size_t*);
    // Loaders from before 3.1 do not export the core function, and it may not be looked up. The
    // extension's serves there too, because every device of OpenCL 3.1 must list the extension.
    auto* const platform = query_raw<cl_platform_id>(dev.get(), device_info::platform);
    function* suggest = nullptr;
    if (dev.has_extension("cl_khr_suggested_local_work_size")) {
        suggest = find_function<function>(platform, "clGetKernelSuggestedLocalWorkSizeKHR");
    }
    if (suggest == nullptr) {
        fail_unsupported(dev, suggestion_call, "suggesting a work-group size");
    }
    require_context(query_raw<cl_context>(queue, queue_info::context),
                    query_raw<cl_context>(kernel, kernel_info::context), suggestion_call, "kernel");
    sizes3 local{1, 1, 1};
    check(suggest(queue, kernel, shape.dimensions, shape.offset.data(), shape.global.data(),
                  local.data()),
          suggestion_call);
    return local;
}

} // namespace clpp::detail
