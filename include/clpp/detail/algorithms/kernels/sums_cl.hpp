// Reductions and scans, from which selections are made too. A recipe of sum_recipes_cl.hpp gives
//  - `item_t load(j, i)`, what is kept of an element, and `sum_t weigh(j, i, item)`, what it adds;
//  - `combine`, which is associative;
//  - for a reduction, `finish(j, total)`;
//  - for a scan, `store(j, i, item, before, through)`, with the sums without and with the element.
//    For the first element, `before` means nothing.
//
// The sums of all tiles make the next level, which is treated alike. The grouping depends on the
// size alone, so floating-point results are the same in every run, and their error grows with the
// depth.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view serial_sums = R"(
INLINE sum_t element_at(const job* j, global const sum_t* level, size_t i, bool of_sums) {
    return of_sums ? level[i] : weigh(j, i, load(j, i));
}

#if REDUCES
INLINE void reduce_tile(const job* j, bool of_sums, global sum_t* sums, uint from, uint size, uint into) {
    FOR_OWN_TILES(tile, size) {
        const size_t first = (size_t)tile * TILE, end = min(first + TILE, (size_t)size);
        sum_t total = element_at(j, sums + from, first, of_sums);
        for (size_t i = first + 1; i < end; ++i) {
            total = combine(j, total, element_at(j, sums + from, i, of_sums));
        }
        if (into == NONE) finish(j, total); else sums[into + tile] = total;
    }
}
#endif

#if SCANS
INLINE void store_item(const job* j, bool of_sums, global sum_t* level, size_t i, item_t item,
                       sum_t before, sum_t through) {
    if (of_sums) level[i] = through; else store(j, i, item, before, through);
}

INLINE void scan_tile(const job* j, bool of_sums, global sum_t* sums, uint from, uint size, uint above) {
    global sum_t* const level = sums + from;
    FOR_OWN_TILES(tile, size) {
        const size_t first = (size_t)tile * TILE, end = min(first + TILE, (size_t)size);
        item_t item = load(j, of_sums ? 0 : first);
        sum_t within = of_sums ? level[first] : weigh(j, first, item);
        const sum_t earlier = tile == 0 ? within : sums[above + tile - 1];
        sum_t through = tile == 0 ? within : combine(j, earlier, within);
        store_item(j, of_sums, level, first, item, earlier, through);
        for (size_t i = first + 1; i < end; ++i) {
            const sum_t before = through;
            if (!of_sums) item = load(j, i);
            const sum_t added = of_sums ? level[i] : weigh(j, i, item);
            // Small numbers that are added to a large one singly would be rounded away.
            within = combine(j, within, added);
            through = EXACT || tile == 0 ? combine(j, before, added) : combine(j, earlier, within);
            store_item(j, of_sums, level, i, item, before, through);
        }
    }
}
#endif

#define WORKSHOP
#define AND_WORKSHOP
)";

/// A scan in one pass, in which a tile waits for the sums of those before it. That needs a GPU that
/// starts work-groups in order, and keeps them running while others spin.
inline constexpr std::string_view look_back = R"(
// The sums form a tree with 32 branches to a node. Level 0 has those of the tiles, and the last tile
// under a node publishes the node's. What precedes a tile is then at most 31 nodes of each level.
#define LEVELS 5
#define NODE_OF(tile, level) ((tile) >> 5 * (level))
#define SIBLINGS_BEFORE(tile, level) (NODE_OF(tile, level) % 32)

// Each word of a sum lies beside the number of the call, which tells that it has arrived. So there is
// nothing to clear between calls, and no fence.
#define STATUS_OF(status, level, node) \
    ((status) + (size_t)((level == 0 ? 0 : get_num_groups(0) + (level - 1) * (get_num_groups(0) / 32 + 1)) + (node)) * WORDS)

INLINE void publish(volatile global ulong* words, uint call, sum_t sum) {
    const word_view view = {sum};
    UNROLLED(w, WORDS) words[w] = upsample(call, view.words[w]);
}

// The sum of the siblings before the tile's node on this level, of which there are some.
INLINE sum_t gather_level(const job* j, volatile global ulong* status, uint call, uint tile, uint level) {
    const uint siblings = SIBLINGS_BEFORE(tile, level);
    volatile global ulong* const words =
        STATUS_OF(status, level, NODE_OF(tile, level) - siblings + min(LANE, siblings - 1));
    word_view view;
    UNROLLED(w, WORDS) {
        ulong found = words[w];
        while (found >> 32 != call) {
            asm volatile("nanosleep.u32 50;");
            found = words[w];
        }
        view.words[w] = (uint)found;
    }
    return shuffle_from(scan_warp(j, view.value), siblings - 1);
}

// The first warp publishes, while each of the next gathers a level into `levels`.
INLINE void look_back(const job* j, volatile global ulong* status, uint call, sum_t total, local sum_t* levels) {
    const uint tile = get_group_id(0);
    if (WARP == 0) {
        for (uint level = 0;; ++level) {
            if (LANE == 0) publish(STATUS_OF(status, level, NODE_OF(tile, level)), call, total);
            if (SIBLINGS_BEFORE(tile, level) != 31) break;
            total = combine(j, gather_level(j, status, call, tile, level), total);
        }
        return;
    }
    for (uint level = WARP - 1; level < LEVELS; level += GROUP / 32 - 1) {
        if (SIBLINGS_BEFORE(tile, level) != 0) {
            const sum_t siblings = gather_level(j, status, call, tile, level);
            if (LANE == 0) levels[level] = siblings;
        }
    }
}

// The sum of all tiles before this one, which means nothing for the first.
INLINE sum_t earlier_tiles(const job* j, local const sum_t* levels, sum_t nothing) {
    const uint tile = get_group_id(0);
    sum_t sum = nothing;
    UNROLLED(level, LEVELS) {
        if (SIBLINGS_BEFORE(tile, level) != 0) {
            const bool is_nearest = tile % (1U << 5 * level) == 0;
            sum = is_nearest ? levels[level] : combine(j, levels[level], sum);
        }
    }
    return sum;
}
)";

inline constexpr std::string_view group_sums = R"(
// A tile is loaded across the work-items, and summed along each one's own ITEMS in a row. It changes
// hands in local memory. ITEMS is odd, so that neighbours do not meet in one of its banks.
typedef struct {
    sum_t tile[TILE];
    sum_t partials[PARTIALS];
    sum_t levels[8];
} workshop;

INLINE void load_item(const job* j, bool of_sums, global const sum_t* level, size_t i, item_t* item, sum_t* weight) {
    if (of_sums) *weight = level[i]; else *weight = weigh(j, i, *item = load(j, i));
}

INLINE void load_tile(const job* j, bool of_sums, global const sum_t* level, uint size, item_t* items,
                      local workshop* shop) {
    const uint tile = get_group_id(0);
    sum_t weights[ITEMS];
    FOR_PADDED(tile, size, load_item(j, of_sums, level, i, items + k, weights + k))
    UNROLLED(k, ITEMS) shop->tile[k * GROUP + ME] = weights[k];
    // A scan in place overwrites the element that the padding has read.
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

INLINE sum_t sum_own_items(const job* j, local const workshop* shop, uint count) {
    sum_t sum = shop->tile[ME * ITEMS];
    UNROLLED(k, ITEMS - 1) if (k + 1 < count) sum = combine(j, sum, shop->tile[ME * ITEMS + k + 1]);
    return sum;
}

#if REDUCES
INLINE void reduce_tile(const job* j, bool of_sums, global sum_t* sums, uint from, uint size, uint into,
                        local workshop* shop) {
    const uint tile = get_group_id(0), last = min(size - tile * TILE, (uint)TILE) - 1;
    item_t items[ITEMS];
    load_tile(j, of_sums, sums + from, size, items, shop);
    const bool is_last = ME == last / ITEMS;
    sum_t own = is_last ? sum_own_items(j, shop, last % ITEMS + 1) : sum_own_items(j, shop, ITEMS);
    sum_t unused;
    const sum_t before = scan_group(j, own, shop->partials, &unused);
    if (is_last) {
        if (ME != 0) own = combine(j, before, own);
        if (into == NONE) finish(j, own); else sums[into + tile] = own;
    }
}
#endif

#if SCANS
INLINE void store_item(const job* j, bool of_sums, global sum_t* level, size_t i, uint place, item_t item,
                       sum_t earlier, local const workshop* shop) {
    sum_t before = shop->tile[max(place, 1U) - 1], through = shop->tile[place];
    if (get_group_id(0) != 0) {
        before = place == 0 ? earlier : combine(j, earlier, before);
        through = combine(j, earlier, through);
    }
    if (of_sums) level[i] = through; else store(j, i, item, before, through);
}

// With warps, `sums` and `above` are the status and the call of look_back.
INLINE void scan_tile(const job* j, bool of_sums, global sum_t* sums, uint from, uint size, uint above,
                      local workshop* shop) {
    const uint tile = get_group_id(0);
    item_t items[ITEMS];
    load_tile(j, of_sums, sums + from, size, items, shop);
    sum_t total;
    sum_t sum = scan_group(j, sum_own_items(j, shop, ITEMS), shop->partials, &total);
#if WARPS
    if (WARP == 0) look_back(j, (volatile global ulong*)sums, above, total, shop->levels);
#endif
    UNROLLED(k, ITEMS) {
        local sum_t* const place = shop->tile + ME * ITEMS + k;
        sum = ME == 0 && k == 0 ? *place : combine(j, sum, *place);
        *place = sum;
    }
#if WARPS
    if (WARP != 0) look_back(j, (volatile global ulong*)sums, above, total, shop->levels);
    SYNC;
    const sum_t earlier = earlier_tiles(j, shop->levels, total);
#else
    SYNC;
    const sum_t earlier = tile == 0 ? total : sums[above + tile - 1];
#endif
    FOR_ITEMS(tile, size, store_item(j, of_sums, sums + from, i, k * GROUP + ME, items[k], earlier, shop))
}
#endif

#define WORKSHOP local workshop shop
#define AND_WORKSHOP , &shop
)";

inline constexpr std::string_view sum_kernels = R"(
// A level has `size` sums from `from` on, and its tiles' sums lie from `above` on.
#define SUM_KERNEL(name, work, of_sums)                                                  \
    KERNEL name(JOB_PARAMETERS, global sum_t* sums, uint from, uint size, uint above) {  \
        const job j = JOB;                                                               \
        WORKSHOP;                                                                        \
        work(&j, of_sums, sums, from, size, above AND_WORKSHOP);                         \
    }

#if REDUCES
SUM_KERNEL(reduce_elements, reduce_tile, false)
SUM_KERNEL(reduce_sums, reduce_tile, true)
#endif
#if SCANS
SUM_KERNEL(scan_elements, scan_tile, false)
#endif
#if SCANS && !WARPS
SUM_KERNEL(scan_sums, scan_tile, true)
#endif
)";

} // namespace clpp::detail::kernels
