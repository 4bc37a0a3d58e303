// The OpenCL C that every program of the algorithms starts with.
//
// The host has written this much before it:
//  - `job`, a struct of the call's ranges, each a pointer with the type `<name>_t`; of `n`, the
//    number of elements; and of the memory and the values that the views and callables use;
//  - JOB_PARAMETERS, which every kernel starts with, and JOB, which makes a `job` of them;
//  - the recorded functions, which take a `const job*` first and give a `<name>_t`. The kernels
//    reach a view through these alone, such as `read_element(j, i)` and `write_element(j, i, x)`;
//  - GROUP and ITEMS: a tile has ITEMS elements for each of GROUP work-items;
//  - SERIAL, which is 1 if a work-group is one work-item with long runs of elements.
//
// On this stand three layers: sub_group_cl.ipp, work_group_cl.ipp, and for the whole device,
// look_back_cl.ipp or levels_cl.ipp. The algorithms' own kernels are written over those.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view common = R"(
#if SERIAL
// The hint says that there are no work-items to make vectors of: see quirk::vectorizing_one_item_crashes.
#define KERNEL kernel __attribute__((reqd_work_group_size(1, 1, 1), vec_type_hint(uint4))) void
#elif REQUIRES_WIDTH
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1), intel_reqd_sub_group_size(WIDTH))) void
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#endif
#define TILE (GROUP * ITEMS)
#define UNROLLED(k, count) _Pragma("unroll") for (uint k = 0; k < (count); ++k)
#define ME ((uint)get_local_id(0))
#define NONE UINT_MAX

#if GROUP == 1
#define SYNC
#define SYNC_GLOBAL
#else
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define SYNC_GLOBAL barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

// FOR_OWN_TILES is for a launch with a work-group for each tile. But a serial work-item is a thread of
// the CPU, and takes many tiles in a row, which reach from OWN_FIRST to OWN_END.
#define TILES_OF(size) (((size) + (TILE - 1)) / TILE)
#define SIZE_OF(tile, size) min((uint)(size) - (uint)(tile) * TILE, (uint)TILE)
#define SHARE_OF(size, group) ((uint)((ulong)TILES_OF(size) * (group) / get_num_groups(0)))
#if SERIAL
#define OWN_FIRST(size) ((size_t)SHARE_OF(size, get_group_id(0)) * TILE)
#define OWN_END(size) min((size_t)SHARE_OF(size, get_group_id(0) + 1) * TILE, (size_t)(size))
#define FOR_OWN_TILES(tile, size)                                                          \
    for (uint tile = SHARE_OF(size, get_group_id(0)),                                      \
              last_tile = SHARE_OF(size, get_group_id(0) + 1); tile < last_tile; ++tile)
#else
#define FOR_OWN_TILES(tile, size) for (uint tile = get_group_id(0), once = 1; once; once = 0)
#endif

// For work that needs no tiles, in a launch of `job::groups_for_indices`.
#if SERIAL
#define FOR_INDICES(i, size)                                                               \
    for (size_t i = (ulong)(size) * get_group_id(0) / get_num_groups(0),                   \
                last_index = (ulong)(size) * (get_group_id(0) + 1) / get_num_groups(0); i < last_index; ++i)
#else
#define FOR_INDICES(i, size) for (size_t i = get_global_id(0); i < (size); i = (size))
#endif

// Raises `low` to the first `probe` below `end` for which `is_passed` does not hold, or else to `end`.
#define BISECT(low, end, is_passed)                         \
    for (uint high = (end); low < high;) {                  \
        const uint probe = low + (high - low) / 2;          \
        if (is_passed) low = probe + 1; else high = probe;  \
    }

// For a launch with fewer work-groups than tiles.
#define FOR_SHARE(tile, size) for (uint tile = get_group_id(0); tile < TILES_OF(size); tile += get_num_groups(0))

// Runs a statement for this work-item's elements of a tile, with k from 0 and the index i.
// Neighbouring work-items get neighbouring elements, which is how a GPU wants memory accessed.
// Only the last tile needs bounds. Beyond them FOR_ITEMS does nothing, and FOR_PADDED repeats the last
// element, which another work-item owns.
#define FIRST_OF(tile) ((size_t)(tile) * TILE + ME)
#define IS_WHOLE(tile, size) ((size) - (tile) * TILE >= TILE)
#define HAS_ITEM(tile, size, k) ((int)((k) * GROUP) < (int)(SIZE_OF(tile, size) - ME))
#define FOR_ITEMS(tile, size, statement)                                                        \
    if (ITEMS > 1 && IS_WHOLE(tile, size)) {                                                    \
        UNROLLED(k, ITEMS) { const size_t i = FIRST_OF(tile) + k * GROUP; statement; }          \
    } else {                                                                                    \
        UNROLLED(k, ITEMS) {                                                                    \
            const size_t i = FIRST_OF(tile) + k * GROUP;                                        \
            if (HAS_ITEM(tile, size, k)) { statement; }                                         \
        }                                                                                       \
    }
#define FOR_PADDED(tile, size, statement)                                                       \
    if (!IS_WHOLE(tile, size)) {                                                                \
        UNROLLED(k, ITEMS) { const size_t i = (size) - 1; statement; }                          \
    }                                                                                           \
    FOR_ITEMS(tile, size, statement)
)";

} // namespace clpp::detail::kernels
