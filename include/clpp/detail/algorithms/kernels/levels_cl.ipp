// The top layer for any device: no work-group waits for another. One launch leaves the sum of each
// tile, and those sums are a level that is reduced or scanned in tiles too, by launches of its own.
//
// The grouping depends on the size alone, so floating-point results are the same in every run, and
// their error grows with the depth.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

/// The functions of look_back_cl.ipp, for a `status` that starts with a sum for each tile. Before a
/// scan, the host has had those scanned.
inline constexpr std::string_view level_link = R"(
typedef struct { exchange x; } tile_link;

INLINE void publish_tile(const job* j, global ulong* status, uint call, sum_t total, local tile_link* link) {}

INLINE sum_t earlier_tiles(const job* j, global ulong* status, uint call, sum_t total, local tile_link* link) {
    SYNC;
    return OWN_TILE == 0 ? total : TILE_SUMS[OWN_TILE - 1];
}

INLINE void reduce_tiles(const job* j, global ulong* status, uint call, sum_t total, local tile_link* link) {
    if (ME == 0) {
        if (get_num_groups(0) == 1) finish(j, total); else TILE_SUMS[OWN_TILE] = total;
    }
}
)";

/// A level has `size` sums from `from` on. Its tiles' sums lie from `above` on, which is NONE for
/// the last level.
inline constexpr std::string_view levels = R"(
#define TILE_SUMS ((global sum_t*)status)

// The sum from `first` up to `end`, which means nothing if there is none.
INLINE sum_t sum_stretch(const job* j, global const sum_t* level, uint first, uint end) {
    sum_t sum = level[min(first, end - 1)];
    for (uint i = first + 1; i < end; ++i) sum = combine(j, sum, level[i]);
    return sum;
}

KERNEL reduce_sums(JOB_PARAMETERS, global sum_t* sums, uint from, uint size, uint above) {
    const job j = JOB;
    local exchange x;
    FOR_OWN_TILES(tile, size) {
        const uint first = tile * TILE + ME * ITEMS, end = min(first + ITEMS, size);
        sum_t sum = sum_stretch(&j, sums + from, first, end), unused;
        const sum_t before = scan_group(&j, sum, &unused, &x);
        if (ME == (SIZE_OF(tile, size) - 1) / ITEMS) {
            if (ME != 0) sum = combine(&j, before, sum);
            if (above == NONE) finish(&j, sum); else sums[above + tile] = sum;
        }
    }
}

#if SCANS
KERNEL scan_sums(JOB_PARAMETERS, global sum_t* sums, uint from, uint size, uint above) {
    const job j = JOB;
    local exchange x;
    global sum_t* const level = sums + from;
    FOR_OWN_TILES(tile, size) {
        const uint first = tile * TILE + ME * ITEMS, end = min(first + ITEMS, size);
        sum_t within, before = scan_group(&j, sum_stretch(&j, level, first, end), &within, &x);
        SYNC_GLOBAL; // Idle work-items have read the last sum.
        if (tile != 0) before = ME == 0 ? sums[above + tile - 1] : combine(&j, sums[above + tile - 1], before);
        for (uint i = first; i < end; ++i) {
            within = i == first ? level[i] : combine(&j, within, level[i]);
            level[i] = first == 0 ? within : combine(&j, before, within);
        }
    }
}
#endif
)";

} // namespace clpp::detail::kernels
