// Choosing a work-group size, and explaining one that the driver refused.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/error.hpp>
#include <clpp/range.hpp>

#include <cstddef>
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

[[noreturn]] CLPP_DETAIL_COLD inline void fail_padding(std::size_t items, std::size_t group) {
    fail<argument_error>(CL_INVALID_GLOBAL_WORK_SIZE, "clEnqueueNDRangeKernel",
                         {items, " work-items overflow when rounded up to groups of ", group});
}

/// `items`, which is not 0, rounded up to whole groups.
inline std::size_t pad(std::size_t items, std::size_t group) {
    const std::size_t padded = items - 1 - (items - 1) % group + group;
    if (padded < items) [[unlikely]] {
        fail_padding(items, group);
    }
    return padded;
}

struct line {
    std::size_t global;
    std::size_t local;
};

/// `fit` for one dimension, which is most launches. The size of a group ignores the count, as PoCL
/// compiles anew for each size.
inline line fit_line(const geometry& shape, const group_limits& limits) {
    const std::size_t given = shape.local[0] != 0 ? shape.local[0] : limits.required[0];
    if (!shape.padded) {
        return {shape.global[0], given};
    }
    const std::size_t local = given != 0 ? given : limits.preferred;
    return {pad(shape.global[0], local), local};
}

/// Fills in the work-group size where the kernel or `at_least` calls for one, and pads.
[[nodiscard]] inline geometry fit(geometry shape, const group_limits& limits) {
    if (shape.local[0] == 0) {
        if (limits.required[0] != 0) {
            shape.local = limits.required;
        } else if (shape.padded) {
            shape.local = shape.dimensions == 1 ? sizes3{limits.preferred, 1, 1}
                                                : shape_group(shape.global, limits);
        }
    }
    for (cl_uint i = 0; shape.padded && i < shape.dimensions; ++i) {
        shape.global[i] = pad(shape.global[i], shape.local[i]);
    }
    return shape;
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
