// Tries a driver's sub-group operations on a known input, before any result depends on them.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/algorithms/program_store.ipp>
#include <clpp/queue.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

namespace clpp::detail {

inline kernel build_sub_group_check(program_store& programs, const tiling& tiles) {
    return programs
        .compile(concat({kernels::prologue, settings_of(tiles), "#define MATCHES 1\n",
                         kernels::common, back_end_text(tiles.sub_groups->source),
                         "typedef uint sum_t;\n", kernels::sub_group, kernels::sub_group_check}),
                 tiles)
        .at(0);
}

/// The profile's sub-groups, with the width that the compiler gives them, if they work. Otherwise
/// emulated ones. The check has a queue of its own, as the user's may be waiting for an event.
inline sub_group_facts working_sub_groups(program_store& programs, const context& ctx,
                                          const device& dev, const device_profile& profile) try {
    tiling tiles{group_of_up_to(2 * sub_group_facts::widest, profile), 1, profile.sub_groups};
    kernel check = build_sub_group_check(programs, tiles);
    if (const std::size_t width = width_of(check, dev, *tiles.sub_groups);
        width != tiles.sub_groups->width) {
        if (!std::has_single_bit(width) || width < sub_group_facts::narrowest ||
            width > sub_group_facts::widest) {
            return {};
        }
        tiles.sub_groups->width = width;
        check = build_sub_group_check(programs, tiles);
    }
    const queue own{ctx, dev};
    const buffer<cl_uint> is_right{ctx, tiles.group};
    own.fill(is_right, 0U);
    own.launch(check, range{tiles.group}, unchecked(is_right));
    return own.read(is_right) == std::vector<cl_uint>(tiles.group, 1) ? *tiles.sub_groups
                                                                      : sub_group_facts{};
} catch (const error&) { // A compiler may lack what its driver claims.
    return {};
}

} // namespace clpp::detail
