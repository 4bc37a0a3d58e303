// Which of the three paths a device takes, and how its work is cut into tiles.
#pragma once

#include <clpp/detail/algorithms/size_checks.hpp>
#include <clpp/detail/base/quirks.hpp>
#include <clpp/device.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace clpp::detail {

enum class algorithm_path : std::uint8_t {
    serial,   ///< For a CPU: work-groups of one, each with long runs of elements.
    portable, ///< For any GPU: OpenCL 1.2, and no work-group waits for another.
    warps, ///< For quirk::has_warp_instructions: registers are exchanged, and scans take one pass.
};

/// Tests make up their own, to take any path on any device.
struct device_profile {
    algorithm_path path;
    std::size_t largest_group;
    std::size_t local_bytes;
    std::size_t compute_units;
};

inline device_profile profile_of(const device& dev) {
    const bool is_cpu = (dev.get_info<CL_DEVICE_TYPE>() &
                         (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU;
    const bool has_warps =
        has_quirk(dev.get(), quirk::has_warp_instructions) &&
        dev.try_get_info<device_info::compute_capability_major_nv>().value_or(0) >= 7;
    return {has_warps ? algorithm_path::warps
            : is_cpu && !has_quirk(dev.get(), quirk::long_loops_end_early)
                ? algorithm_path::serial
                : algorithm_path::portable,
            (std::min)(dev.get_info<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                       dev.get_info<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)),
            static_cast<std::size_t>(
                (std::min)(dev.get_info<CL_DEVICE_LOCAL_MEM_SIZE>(), cl_ulong{48} << 10U)),
            (std::max)(dev.get_info<CL_DEVICE_MAX_COMPUTE_UNITS>(), cl_uint{1})};
}

struct tiling {
    algorithm_path path;
    std::size_t group; ///< Work-items.
    std::size_t items; ///< Elements of a tile for each.

    [[nodiscard]] constexpr std::size_t tiles(std::size_t elements) const noexcept {
        return divide_up(elements, group * items);
    }
};

/// What a work-item would best hold in registers, but one element at least.
constexpr std::size_t items_within(std::size_t bytes, std::size_t element_size,
                                   std::size_t most) noexcept {
    return std::clamp<std::size_t>(bytes / element_size, 1, most);
}

/// The largest tile up to `wanted` for which a work-item's `bytes_each`, and `bytes_per_item` for
/// each of its items, fit local memory. Where none does, the serial path is left, which needs none.
constexpr tiling fit_tiling(const device_profile& profile, tiling wanted, std::size_t bytes_each,
                            std::size_t bytes_per_item, const tiling& serial) noexcept {
    const auto fits = [&] {
        return wanted.group * (bytes_each + wanted.items * bytes_per_item) <=
               profile.local_bytes * 7 / 8;
    };
    wanted.group = (std::min)(wanted.group, std::bit_floor(profile.largest_group));
    wanted.items -= 1 - wanted.items % 2; // Odd counts keep neighbours in different banks.
    while (!fits() && wanted.group > 1) {
        if (wanted.items > 1) {
            wanted.items -= 2;
        } else {
            wanted.group /= 2;
        }
    }
    return profile.path == algorithm_path::serial || wanted.group < 8 ? serial : wanted;
}

/// For kernels that go through FOR_OWN_TILES. Each item gets a copy of the recording's `steps`, so
/// a long one has fewer, or would build for minutes.
constexpr tiling tiling_for_items(const device_profile& profile, std::size_t element_size,
                                  std::size_t steps) noexcept {
    const std::size_t most = std::bit_floor(items_within(1024, steps + 1, 32));
    if (profile.path == algorithm_path::serial) {
        return {algorithm_path::serial, 1, items_within(64, element_size, most)};
    }
    return {algorithm_path::portable,
            (std::min)(std::size_t{256}, std::bit_floor(profile.largest_group)),
            items_within(16, element_size, (std::min)(most, std::size_t{8}))};
}

/// On a CPU, each element has a work-item, which is the form that its compiler makes vectors of.
/// Elements with loops may be few and slow, so their work-groups are small enough to share out.
/// With any smaller ones, Intel's cost for each group would add a quarter to a short loop.
constexpr tiling tiling_for_map(const device_profile& profile, std::size_t element_size,
                                std::size_t steps, bool has_loop) noexcept {
    if (profile.path != algorithm_path::serial) {
        return tiling_for_items(profile, has_loop ? SIZE_MAX : element_size, steps);
    }
    return {algorithm_path::portable,
            (std::min)(std::size_t{has_loop ? 128U : 1024U}, std::bit_floor(profile.largest_group)),
            1};
}

// The sizes with warps were measured on an H100. A scan's tile idles while it waits for those
// before it, so it is as large as local memory allows.

/// `is_exact`: the sums do not depend on their grouping, so long runs cost no accuracy.
constexpr tiling tiling_for_sums(const device_profile& profile, std::size_t sum_size,
                                 std::size_t item_size, bool is_exact, bool scans) noexcept {
    const std::size_t larger = (std::max)(sum_size, item_size);
    if (profile.path == algorithm_path::warps && sum_size <= 16) {
        return {algorithm_path::warps, scans ? 512U : 256U,
                (items_within(92, larger, 23) - 1) | 1U};
    }
    return fit_tiling(profile, {algorithm_path::portable, 256, items_within(60, larger, 15)},
                      2 * sum_size, sum_size, {algorithm_path::serial, 1, is_exact ? 8192U : 32U});
}

/// Whether a selection can put a tile of its elements in order in local memory.
constexpr bool selects_by_votes(const device_profile& profile, std::size_t element_size) noexcept {
    return profile.path == algorithm_path::warps && element_size <= 128;
}

/// A work-item has a bit of one word for each of its items.
constexpr tiling tiling_for_votes(std::size_t element_size) noexcept {
    return {algorithm_path::warps, 256, items_within(128, element_size, 32)};
}

/// `value_size` is 0 without values.
constexpr tiling tiling_for_radix(const device_profile& profile, std::size_t key_size,
                                  std::size_t value_size) noexcept {
    if (profile.path == algorithm_path::warps) {
        return {algorithm_path::warps, 256,
                items_within(144, (std::max)(key_size, value_size), 36)};
    }
    constexpr std::size_t counters_and_partial = 16 * sizeof(cl_ushort) + sizeof(cl_uint);
    return fit_tiling(profile, {algorithm_path::portable, 256, items_within(60, key_size, 15)},
                      counters_and_partial, key_size + sizeof(cl_ushort),
                      {algorithm_path::serial, 1, 16384});
}

/// How many keys of a digit the serial path collects before it stores them. A CPU's second cache
/// holds 256 such batches. A GPU that falls back to this path has no room for them.
constexpr std::size_t radix_batch_size(const device_profile& profile,
                                       std::size_t element_size) noexcept {
    return profile.path == algorithm_path::serial ? items_within(1024, element_size, 256) : 1;
}

constexpr tiling tiling_for_merge(const device_profile& profile) noexcept {
    return fit_tiling(profile, {algorithm_path::portable, 256, 7}, 0, 0,
                      {algorithm_path::serial, 1, 4096});
}

} // namespace clpp::detail
