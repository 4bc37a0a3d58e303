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

inline constexpr const char* launch_call = "clEnqueueNDRangeKernel";

/// What one device allows, and likes, for the work-groups of one kernel.
struct group_limits {
    cl_device_id device = nullptr;
    std::size_t largest = 1;   ///< Work-items in a group.
    std::size_t preferred = 1; ///< A power of two that fits the first dimension.
    sizes3 longest{1, 1, 1};   ///< Work-items along each dimension.
    sizes3 required{0, 0, 0};  ///< From reqd_work_group_size, else zeros.
    cl_ulong local_memory = 0; ///< In bytes.
};

CLPP_DETAIL_COLD group_limits read_group_limits(cl_kernel kernel, cl_device_id device);

[[noreturn]] CLPP_DETAIL_COLD void fail_padding(std::size_t items, std::size_t group);

/// `items`, which is not 0, rounded up to whole groups.
inline std::size_t pad(std::size_t items, std::size_t group) {
    const std::size_t padded = items - 1 - (items - 1) % group + group;
    if (padded < items) [[unlikely]] {
        fail_padding(items, group);
    }
    return padded;
}

/// Whether a range is one row from 0, with work-items but so few that every driver can number them.
constexpr bool is_short_line(const geometry& shape) noexcept {
    return shape.dimensions == 1 && shape.offset[0] == 0 &&
           shape.global[0] - 1 < std::size_t{1} << 30U;
}

struct line {
    std::size_t global;
    std::size_t local;
};

/// `fit` for one dimension, which most launches have. The size of a group does not depend on the
/// number of work-items, because PoCL compiles a kernel again for each size
/// (quirk::compiles_for_each_group_size).
inline line fit_line(const geometry& shape, const group_limits& limits) {
    const std::size_t given = shape.local[0] != 0 ? shape.local[0] : limits.required[0];
    if (!shape.padded) {
        return {shape.global[0], given};
    }
    const std::size_t local = given != 0 ? given : limits.preferred;
    return {pad(shape.global[0], local), local};
}

/// Fills in the work-group size where the kernel or `at_least` calls for one, and pads.
[[nodiscard]] geometry fit(geometry shape, const group_limits& limits);

/// Throws if a launch has more work-items or work-groups than the device can index. If the driver's
/// own choice of a group size could give too many groups, this chooses the size.
[[nodiscard]] geometry fit_to_index_limits(geometry shape, const group_limits& limits,
                                           std::string_view kernel);

/// The rule that a work-group size breaks, or nothing.
CLPP_DETAIL_COLD std::string broken_rule(const geometry& shape, const group_limits& limits);

/// Throws for a launch that the driver refused.
[[noreturn]] CLPP_DETAIL_COLD void fail_launch(cl_int status, std::string_view kernel,
                                               const geometry& shape, const group_limits& limits);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_KERNELS)
#include <clpp/detail/kernel/work_groups.ipp>
#endif
