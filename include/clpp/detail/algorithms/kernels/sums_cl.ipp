// Reductions and scans, from which selections are made too. A recipe of sum_recipes_cl.ipp gives
//  - `item_t load(j, i)`, what is kept of an element, and `sum_t weigh(j, i, item)`, what it adds;
//  - `combine`, which is associative;
//  - for a reduction, `finish(j, total)`;
//  - for a scan, `store(j, i, item, before, through)`, with the sums without and with the element.
//    For the first element, `before` means nothing.
//
// The sums of all tiles make the next level, which is treated alike. The grouping depends on the
// size alone, so floating-point results are the same in every run, and their error grows with the
// depth. one_pass_cl.ipp has the kernels with warps.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view serial_sums = R"(
INLINE sum_t element_at(const job* j, global const sum_t* level, size_t i, bool of_sums) {
    return of_sums ? level[i] : weigh(j, i, load(j, i));
}

INLINE sum_t sum_tile(const job* j, bool of_sums, global const sum_t* level, size_t first, size_t end) {
    sum_t total = element_at(j, level, first, of_sums);
    for (size_t i = first + 1; i < end; ++i) total = combine(j, total, element_at(j, level, i, of_sums));
    return total;
}

INLINE void reduce_tile(const job* j, bool of_sums, global sum_t* sums, uint from, uint size, uint into) {
    FOR_OWN_TILES(tile, size) {
        const size_t first = (size_t)tile * TILE, end = min(first + TILE, (size_t)size);
        const sum_t total = sum_tile(j, of_sums, sums + from, first, end);
        if (into == NONE) finish(j, total); else sums[into + tile] = total;
    }
}

#if DROPS
// Returns the next free place. A CPU would mispredict a branch, so an element that is dropped is
// stored too, and the following one overwrites it.
INLINE size_t compact_item(const job* j, size_t i, size_t next) {
    const item_t item = load(j, i);
    const uint weight = weigh(j, i, item);
    write_element(j, next, item);
    return next + weight;
}

// Fills the output from `next` up to `last`, where another tile's part begins.
INLINE void compact_tile(const job* j, size_t i, size_t end, size_t next, size_t last) {
    for (; i + 8 <= end && next + 8 <= last; i += 8) {
        UNROLLED(k, 8) next = compact_item(j, i + k, next);
    }
    for (; i < end && next < last; ++i) next = compact_item(j, i, next);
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
#if DROPS
        if (!of_sums) {
            const uint last = above == NONE ? sum_tile(j, false, level, first, end) : sums[above + tile];
            compact_tile(j, first, end, tile == 0 ? 0 : sums[above + tile - 1], last);
            if (end == size) finish(j, last);
            continue;
        }
#endif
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

/// What the portable path and that with warps share.
inline constexpr std::string_view group_tiles = R"(
// A tile is loaded across the work-items, and summed along each one's own ITEMS in a row. It changes
// hands in local memory. ITEMS is odd, so that neighbours do not meet in one of its banks.
typedef struct {
    sum_t tile[TILE];
    sum_t partials[PARTIALS];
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

#define LAST_PLACE(size) (min((size) - (uint)get_group_id(0) * TILE, (uint)TILE) - 1)
#define LAST_OWNER(size) (LAST_PLACE(size) / ITEMS)

// The sum of the tile, which only its LAST_OWNER gets.
INLINE sum_t sum_tile(const job* j, bool of_sums, global const sum_t* level, uint size, local workshop* shop) {
    item_t items[ITEMS];
    load_tile(j, of_sums, level, size, items, shop);
    const sum_t own = ME == LAST_OWNER(size) ? sum_own_items(j, shop, LAST_PLACE(size) % ITEMS + 1)
                                             : sum_own_items(j, shop, ITEMS);
    sum_t unused;
    const sum_t before = scan_group(j, own, shop->partials, &unused);
    return ME == 0 ? own : combine(j, before, own);
}

#if SCANS
// Replaces this work-item's weights by the sums within the tile, given the `sum` before them.
INLINE void scan_own_items(const job* j, sum_t sum, local workshop* shop) {
    UNROLLED(k, ITEMS) {
        local sum_t* const place = shop->tile + ME * ITEMS + k;
        sum = ME == 0 && k == 0 ? *place : combine(j, sum, *place);
        *place = sum;
    }
}

INLINE void store_item(const job* j, bool of_sums, global sum_t* level, size_t i, uint place, item_t item,
                       sum_t earlier, local const workshop* shop) {
    sum_t before = shop->tile[max(place, 1U) - 1], through = shop->tile[place];
    if (get_group_id(0) != 0) {
        before = place == 0 ? earlier : combine(j, earlier, before);
        through = combine(j, earlier, through);
    }
    if (of_sums) level[i] = through; else store(j, i, item, before, through);
}
#endif
)";

inline constexpr std::string_view portable_sums = R"(
INLINE void reduce_tile(const job* j, bool of_sums, global sum_t* sums, uint from, uint size, uint into,
                        local workshop* shop) {
    const sum_t total = sum_tile(j, of_sums, sums + from, size, shop);
    if (ME == LAST_OWNER(size)) {
        if (into == NONE) finish(j, total); else sums[into + get_group_id(0)] = total;
    }
}

#if SCANS
INLINE void scan_tile(const job* j, bool of_sums, global sum_t* sums, uint from, uint size, uint above,
                      local workshop* shop) {
    const uint tile = get_group_id(0);
    item_t items[ITEMS];
    load_tile(j, of_sums, sums + from, size, items, shop);
    sum_t total;
    scan_own_items(j, scan_group(j, sum_own_items(j, shop, ITEMS), shop->partials, &total), shop);
    SYNC;
    const sum_t earlier = tile == 0 ? total : sums[above + tile - 1];
    FOR_ITEMS(tile, size, store_item(j, of_sums, sums + from, i, k * GROUP + ME, items[k], earlier, shop))
}
#endif

#define WORKSHOP local workshop shop
#define AND_WORKSHOP , &shop
)";

inline constexpr std::string_view level_kernels = R"(
// A level has `size` sums from `from` on, and its tiles' sums lie from `above` on.
#define SUM_KERNEL(name, work, of_sums)                                                  \
    KERNEL name(JOB_PARAMETERS, global sum_t* sums, uint from, uint size, uint above) {  \
        const job j = JOB;                                                               \
        WORKSHOP;                                                                        \
        work(&j, of_sums, sums, from, size, above AND_WORKSHOP);                         \
    }

SUM_KERNEL(reduce_elements, reduce_tile, false)
SUM_KERNEL(reduce_sums, reduce_tile, true)
#if SCANS
SUM_KERNEL(scan_elements, scan_tile, false)
SUM_KERNEL(scan_sums, scan_tile, true)
#endif
)";

} // namespace clpp::detail::kernels
