// The facts about a device by which the algorithms choose their kernels and tiles.
#pragma once

#include <clpp/detail/base/quirks.hpp>
#include <clpp/device.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace clpp::detail {

/// Where the operations of kernels/sub_group_cl.ipp come from.
enum class back_end : std::uint8_t {
    emulated, ///< Local memory, which every device has.
    ptx,      ///< See quirk::has_warp_instructions.
    khronos,  ///< cl_khr_subgroup_shuffle, cl_khr_subgroup_ballot or both.
    intel,    ///< cl_intel_subgroups.
    amdgcn,   ///< See quirk::has_amdgcn_built_ins.
};

struct sub_group_facts {
    static constexpr std::size_t narrowest = 8;
    static constexpr std::size_t widest = 64;

    back_end source = back_end::emulated;
    std::size_t width = 32;
    bool has_shuffle = false;
    bool has_ballot = false;
    /// Whether kernels can ask for the width. If not, the compiler may choose another.
    bool requires_width = false;

    [[nodiscard]] constexpr bool is_width_certain() const noexcept {
        return requires_width || source == back_end::emulated || source == back_end::ptx;
    }
};

/// Tests and benchmarks make up their own, to run any kernels on any device.
struct device_profile {
    /// For a CPU, which does best with work-groups of one, each with long runs of elements.
    bool is_serial = false;
    sub_group_facts sub_groups{};
    /// Whether `sub_groups` is only what the driver claims, and has yet to be tried.
    bool doubts_sub_groups = false;
    /// Whether work-groups start in order and keep running, so that one may wait for earlier ones.
    /// OpenCL does not promise it.
    bool groups_may_wait = false;
    bool optimizes = true; ///< False for quirk::cannot_run_optimized_code.
    std::size_t largest_group = 256;
    std::size_t local_bytes = std::size_t{48} << 10U;
    std::size_t compute_units = 1;
};

inline bool has_ptx(const device& dev) {
    return has_quirk(dev.get(), quirk::has_warp_instructions) &&
           dev.try_get_info<device_info::compute_capability_major_nv>().value_or(0) >= 7;
}

inline sub_group_facts claimed_sub_groups(const device& dev) {
    if (has_ptx(dev)) {
        return {.source = back_end::ptx, .has_shuffle = true, .has_ballot = true};
    }
    sub_group_facts claimed{.has_shuffle = dev.has_extension("cl_khr_subgroup_shuffle"),
                            .has_ballot = dev.has_extension("cl_khr_subgroup_ballot")};
    if (claimed.has_shuffle || claimed.has_ballot) {
        claimed.source = back_end::khronos;
    } else if (dev.has_extension("cl_intel_subgroups")) {
        claimed = {.source = back_end::intel, .has_shuffle = true};
    } else if (has_quirk(dev.get(), quirk::has_amdgcn_built_ins)) {
        claimed = {.source = back_end::amdgcn, .has_shuffle = true, .has_ballot = true};
    }
    // On Intel's GPUs, lanes of 32 would have half the registers, and lanes of 8 half the speed.
    constexpr std::size_t best_on_intel = 16;
    if (claimed.source != back_end::emulated &&
        dev.has_extension("cl_intel_required_subgroup_size") &&
        std::ranges::count(dev.get_info<device_info::sub_group_sizes_intel>(), best_on_intel) !=
            0) {
        claimed.width = best_on_intel;
        claimed.requires_width = true;
    }
    return claimed;
}

inline device_profile profile_of(const device& dev) {
    // Oclgrind claims to be of every type. It interprets, so the kernels of least work suit it too.
    const bool is_cpu = (dev.get_info<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
    const sub_group_facts claimed = claimed_sub_groups(dev);
    return {.is_serial = is_cpu && !has_quirk(dev.get(), quirk::long_loops_end_early),
            .sub_groups = claimed,
            .doubts_sub_groups =
                claimed.source != back_end::emulated && claimed.source != back_end::ptx,
            .groups_may_wait = claimed.source == back_end::ptx,
            .optimizes = !has_quirk(dev.get(), quirk::cannot_run_optimized_code),
            .largest_group = (std::min)(dev.get_info<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                        dev.get_info<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)),
            .local_bytes = static_cast<std::size_t>(
                (std::min)(dev.get_info<CL_DEVICE_LOCAL_MEM_SIZE>(), cl_ulong{48} << 10U)),
            .compute_units = (std::max)(dev.get_info<CL_DEVICE_MAX_COMPUTE_UNITS>(), cl_uint{1})};
}

} // namespace clpp::detail
