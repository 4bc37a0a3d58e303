// The OpenCL C that every program of the algorithms starts with.
//
// The host has written this much before it:
//  - `job`, a struct of the call's ranges, each a pointer with the type `<name>_t`; of `n`, the
//    number of elements; and of the memory and the values that the views and callables use;
//  - JOB_PARAMETERS, which every kernel starts with, and JOB, which makes a `job` of them;
//  - the recorded functions, which take a `const job*` first and give a `<name>_t`. The kernels
//    reach a view through these alone, such as `read_element(j, i)` and `write_element(j, i, x)`;
//  - GROUP and ITEMS: a tile has ITEMS elements for each of GROUP work-items;
//  - SERIAL and WARPS, which are 1 on those paths.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view common = R"(
#if SERIAL
// The hint says that there are no work-items to make vectors of: see quirk::vectorizing_one_item_crashes.
#define KERNEL kernel __attribute__((reqd_work_group_size(1, 1, 1), vec_type_hint(uint4))) void
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#endif
#define TILE (GROUP * ITEMS)
#define UNROLLED(k, count) _Pragma("unroll") for (uint k = 0; k < (count); ++k)
#define ME ((uint)get_local_id(0))
#define NONE UINT_MAX

#if GROUP == 1
#define SYNC
#else
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#endif

// On the serial path a work-item is a thread of the CPU, and takes many tiles in a row.
#define TILES_OF(size) (((size) + (TILE - 1)) / TILE)
#define SHARE_OF(size, group) ((uint)((ulong)TILES_OF(size) * (group) / get_num_groups(0)))
#if SERIAL
#define FOR_OWN_TILES(tile, size)                                                          \
    for (uint tile = SHARE_OF(size, get_group_id(0)),                                      \
              last_tile = SHARE_OF(size, get_group_id(0) + 1); tile < last_tile; ++tile)
#else
#define FOR_OWN_TILES(tile, size) for (uint tile = get_group_id(0), once = 1; once; once = 0)
#endif

// Runs a statement for this work-item's elements of a tile, with k from 0 and the index i.
// Neighbouring work-items get neighbouring elements, which is how a GPU wants memory accessed.
// Only the last tile needs bounds. Beyond them FOR_ITEMS does nothing, and FOR_PADDED repeats the last
// element, which another work-item owns.
#define FIRST_OF(tile) ((size_t)(tile) * TILE + ME)
#define IS_WHOLE(tile, size) ((size) - (tile) * TILE >= TILE)
#define FOR_ITEMS(tile, size, statement)                                                        \
    if (ITEMS > 1 && IS_WHOLE(tile, size)) {                                                    \
        UNROLLED(k, ITEMS) { const size_t i = FIRST_OF(tile) + k * GROUP; statement; }          \
    } else {                                                                                    \
        UNROLLED(k, ITEMS) {                                                                    \
            const size_t i = FIRST_OF(tile) + k * GROUP;                                        \
            if (i < (size)) { statement; }                                                      \
        }                                                                                       \
    }
#define FOR_PADDED(tile, size, statement)                                                       \
    if (!IS_WHOLE(tile, size)) {                                                                \
        UNROLLED(k, ITEMS) { const size_t i = (size) - 1; statement; }                          \
    }                                                                                           \
    FOR_ITEMS(tile, size, statement)
)";

/// Needs `sum_t` and `combine`. No identity is assumed, and the order of operands is kept.
inline constexpr std::string_view group_scan = R"(
#if WARPS

// A warp is 32 work-items that run in step, and can read each other's registers.
#define LANE (ME % 32)
#define WARP (ME / 32)
#define PARTIALS (GROUP / 32)
#define WORDS ((sizeof(sum_t) + 3) / 4)

typedef union { sum_t value; uint words[WORDS]; } word_view;

INLINE uint ballot(bool vote) {
    uint lanes;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                 : "=r"(lanes) : "r"((uint)vote));
    return lanes;
}

// The value of the lane `distance` below. The lowest lanes get their own.
INLINE sum_t shuffle_up(sum_t value, uint distance) {
    word_view view = {value};
    UNROLLED(w, WORDS) {
        asm volatile("shfl.sync.up.b32 %0, %0, %1, 0, -1;" : "+r"(view.words[w]) : "r"(distance));
    }
    return view.value;
}

INLINE sum_t shuffle_from(sum_t value, uint lane) {
    word_view view = {value};
    UNROLLED(w, WORDS) {
        asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(view.words[w]) : "r"(lane));
    }
    return view.value;
}

// The sum of the lanes up to and with this one.
INLINE sum_t scan_warp(const job* j, sum_t value) {
    UNROLLED(step, 5) {
        const sum_t below = shuffle_up(value, 1 << step);
        if (LANE >= 1 << step) value = combine(j, below, value);
    }
    return value;
}

// The sum of the work-items before this one, which means nothing for the first. All get the `total`.
INLINE sum_t scan_group(const job* j, sum_t value, local sum_t* partials, sum_t* total) {
    const sum_t through = scan_warp(j, value);
    if (LANE == 31) partials[WARP] = through;
    sum_t before = shuffle_up(through, 1);
    SYNC;
    *total = partials[0];
    UNROLLED(w, PARTIALS - 1) {
        if (WARP == w + 1) before = LANE == 0 ? *total : combine(j, *total, before);
        *total = combine(j, *total, partials[w + 1]);
    }
    return before;
}

#else

#define PARTIALS GROUP

// The sum of the work-items before this one, which means nothing for the first. All get the `total`.
INLINE sum_t scan_group(const job* j, sum_t value, local sum_t* partials, sum_t* total) {
    partials[ME] = value;
    for (uint distance = 1; distance < GROUP; distance *= 2) {
        SYNC;
        if (ME >= distance) value = combine(j, partials[ME - distance], value);
        SYNC;
        partials[ME] = value;
    }
    SYNC;
    *total = partials[GROUP - 1];
    return partials[max(ME, 1U) - 1];
}

#endif
)";

} // namespace clpp::detail::kernels
