// Choosing a work-group size, and explaining one that the driver refused.
#pragma once

#include <clpp/detail/compiler.hpp>
#include <clpp/detail/text.hpp>
#include <clpp/error.hpp>
#include <clpp/info/query.hpp>
#include <clpp/range.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace clpp::detail {

/// What one device allows, and likes, for the work-groups of one kernel.
struct group_limits {
    cl_device_id device = nullptr;
    std::size_t largest = 1;   ///< Work-items in a group.
    std::size_t preferred = 1; ///< A power of two that fits the first dimension.
    sizes3 longest{1, 1, 1};   ///< Work-items along each dimension.
    sizes3 required{0, 0, 0};  ///< From reqd_work_group_size, else zeros.
    cl_ulong local_memory = 0; ///< In bytes.
};

CLPP_DETAIL_COLD inline group_limits read_group_limits(cl_kernel kernel, cl_device_id device) {
    const auto of_kernel = bind_getter(clGetKernelWorkGroupInfo, kernel, device);
    const auto of_device = getter_of(device);
    group_limits limits{device};
    limits.largest = query<kernel_work_group_info, CL_KERNEL_WORK_GROUP_SIZE>(of_kernel);
    limits.required = query<kernel_work_group_info, CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(of_kernel);
    limits.local_memory = query<device_info, CL_DEVICE_LOCAL_MEM_SIZE>(of_device);
    const auto longest = query<device_info, CL_DEVICE_MAX_WORK_ITEM_SIZES>(of_device);
    for (std::size_t i = 0; i < limits.longest.size() && i < longest.size(); ++i) {
        limits.longest[i] = longest[i];
    }
    // 256 fills the schedulers of every GPU, and amortizes a CPU's cost per group.
    for (limits.preferred = 256; limits.preferred > 1; limits.preferred /= 2) {
        if (limits.preferred <= limits.largest && limits.preferred <= limits.longest[0]) {
            break;
        }
    }
    return limits;
}

/// Grows a group in turn along each dimension that has room. The first goes ahead, up to a GPU's
/// warp, as neighbours along it usually touch neighbouring memory.
inline sizes3 shape_group(const sizes3& global, const group_limits& limits) noexcept {
    constexpr std::size_t warp = 32;
    sizes3 local{1, 1, 1};
    for (std::size_t items = 1; items < limits.preferred; items *= 2) {
        std::size_t best = local.size();
        for (std::size_t i = 0; i < local.size(); ++i) {
            const bool has_room = local[i] < global[i] && local[i] * 2 <= limits.longest[i];
            if (has_room && (best == local.size() ||
                             (local[i] < local[best] && (best != 0 || local[0] >= warp)))) {
                best = i;
            }
        }
        if (best == local.size()) {
            break;
        }
        local[best] *= 2;
    }
    return local;
}

/// Fills in the work-group size where the kernel or `at_least` calls for one, and pads.
inline void fit(geometry& shape, const group_limits& limits) {
    if (shape.local[0] == 0) {
        if (limits.required[0] != 0) {
            shape.local = limits.required;
        } else if (shape.padded) {
            // In one dimension the size ignores the count: PoCL compiles anew for each size.
            shape.local = shape.dimensions == 1 ? sizes3{limits.preferred, 1, 1}
                                                : shape_group(shape.global, limits);
        }
    }
    for (cl_uint i = 0; shape.padded && i < shape.dimensions; ++i) {
        const std::size_t padding = shape.local[i] - 1 - (shape.global[i] - 1) % shape.local[i];
        if (padding > SIZE_MAX - shape.global[i]) [[unlikely]] {
            fail<argument_error>(CL_INVALID_GLOBAL_WORK_SIZE, "clEnqueueNDRangeKernel",
                                 {shape.global[i],
                                  " work-items overflow when rounded up to groups of ",
                                  shape.local[i]});
        }
        shape.global[i] += padding;
    }
}

CLPP_DETAIL_COLD inline std::string spell(const sizes3& sizes, cl_uint dimensions) {
    std::string text;
    for (cl_uint i = 0; i < dimensions; ++i) {
        append(text, {i == 0 ? "" : " x ", sizes[i]});
    }
    return text;
}

/// The rule that a work-group size breaks, or nothing.
CLPP_DETAIL_COLD inline std::string broken_rule(const geometry& shape, const group_limits& limits) {
    if (limits.required[0] != 0 && shape.local != limits.required) {
        return concat({"the kernel requires the local size ", spell(limits.required, 3)});
    }
    for (cl_uint i = 0; i < shape.dimensions; ++i) {
        if (shape.local[i] > limits.longest[i]) {
            return concat({"the device allows a local size of at most ",
                           spell(limits.longest, shape.dimensions)});
        }
    }
    if (shape.local[0] * shape.local[1] * shape.local[2] > limits.largest) {
        return concat(
            {"a work-group of this kernel holds at most ", limits.largest, " work-items"});
    }
    for (cl_uint i = 0; i < shape.dimensions; ++i) {
        if (shape.global[i] % shape.local[i] != 0) {
            return "the global size must be a multiple of the local size; clpp::at_least rounds it "
                   "up, for a kernel that checks its bounds";
        }
    }
    return {};
}

[[noreturn]] CLPP_DETAIL_COLD inline void fail_launch(cl_int status, std::string_view kernel,
                                                      const geometry& shape,
                                                      const group_limits& limits) {
    constexpr const char* call = "clEnqueueNDRangeKernel";
    std::string launch =
        concat({"kernel \"", kernel, "\", global size ", spell(shape.global, shape.dimensions)});
    if (shape.local[0] != 0) {
        append(launch, {", local size ", spell(shape.local, shape.dimensions)});
        const bool about_groups =
            status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE;
        if (const std::string rule = broken_rule(shape, limits); about_groups && !rule.empty()) {
            fail<argument_error>(status, call, {launch, ": ", rule});
        }
    }
    fail_with(status, call, {launch});
}

} // namespace clpp::detail
