// Reductions, scans and selections with warps, for the recipes that sums_cl.ipp explains. Each is
// one kernel, in which a tile waits for the sums of those before it. That needs a GPU that starts
// work-groups in order, and keeps them running while others spin.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view look_back = R"(
// The sums form a tree with 32 branches to a node. Level 0 has those of the tiles, and the last tile
// under a node publishes the node's. What precedes a tile is then at most 31 nodes of each level.
#define LEVELS 5
#define NODE_OF(tile, level) ((tile) >> 5 * (level))
#define SIBLINGS_BEFORE(tile, level) (NODE_OF(tile, level) % 32)
#define IS_LAST_TILE (get_group_id(0) == get_num_groups(0) - 1)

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

// For one whole warp: publishes the tile's sum, and those of the nodes that it completes.
INLINE void publish_tile(const job* j, volatile global ulong* status, uint call, sum_t total) {
    const uint tile = get_group_id(0);
    for (uint level = 0;; ++level) {
        if (LANE == 0) publish(STATUS_OF(status, level, NODE_OF(tile, level)), call, total);
        if (SIBLINGS_BEFORE(tile, level) != 31) break;
        total = combine(j, gather_level(j, status, call, tile, level), total);
    }
}

// For one whole warp: ends a reduction, in which the last tile adds up all that the others publish.
INLINE void reduce_tiles(const job* j, volatile global ulong* status, uint call, sum_t total) {
    const uint tile = get_group_id(0);
    if (!IS_LAST_TILE) {
        publish_tile(j, status, call, total);
        return;
    }
    for (uint level = 0; level < LEVELS; ++level) {
        if (SIBLINGS_BEFORE(tile, level) != 0) total = combine(j, gather_level(j, status, call, tile, level), total);
    }
    if (LANE == 0) finish(j, total);
}

// While the first warp publishes, each of the next gathers a level.
INLINE void gather_levels(const job* j, volatile global ulong* status, uint call, local sum_t* levels) {
    const uint tile = get_group_id(0);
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

/// Needs `group_tiles`.
inline constexpr std::string_view one_pass_sums = R"(
#if REDUCES
KERNEL reduce_elements(JOB_PARAMETERS, volatile global ulong* status, uint call) {
    const job j = JOB;
    local workshop shop;
    const sum_t total = sum_tile(&j, false, 0, n, &shop);
    if (WARP == LAST_OWNER(n) / 32) reduce_tiles(&j, status, call, shuffle_from(total, LAST_OWNER(n) % 32));
}
#endif

#if SCANS
KERNEL scan_elements(JOB_PARAMETERS, volatile global ulong* status, uint call) {
    const job j = JOB;
    local workshop shop;
    local sum_t levels[LEVELS];
    const uint tile = get_group_id(0);
    item_t items[ITEMS];
    load_tile(&j, false, 0, n, items, &shop);
    sum_t total;
    const sum_t before = scan_group(&j, sum_own_items(&j, &shop, ITEMS), shop.partials, &total);
    if (WARP == 0) publish_tile(&j, status, call, total);
    scan_own_items(&j, before, &shop);
    if (WARP != 0) gather_levels(&j, status, call, levels);
    SYNC;
    const sum_t earlier = earlier_tiles(&j, levels, total);
    FOR_ITEMS(tile, n, store_item(&j, false, 0, i, k * GROUP + ME, items[k], earlier, &shop))
}
#endif
)";

/// For sums of integers, which are the same in any order. So each work-item keeps one sum of all
/// its tiles' elements in registers.
inline constexpr std::string_view one_pass_integer_sum = R"(
KERNEL reduce_elements(JOB_PARAMETERS, volatile global ulong* status, uint call) {
    const job j = JOB;
    local sum_t partials[PARTIALS];
    sum_t own = no_sum(&j), total;
    for (uint tile = get_group_id(0); tile < TILES_OF(n); tile += get_num_groups(0)) {
        FOR_ITEMS(tile, n, own = combine(&j, own, load(&j, i)))
    }
    scan_group(&j, own, partials, &total);
    if (WARP == 0) reduce_tiles(&j, status, call, total);
}
)";

/// For the recipe `counting`, whose weights are 0 or 1, so that a warp's votes hold the sums of 32
/// elements. It does the work of `store` itself.
inline constexpr std::string_view one_pass_selection = R"(
typedef struct {
    item_t tile[TILE]; // What is kept; in a partition then the rest, and last what is not there.
    uint partials[PARTIALS];
    uint levels[LEVELS];
} selector;

KERNEL reduce_elements(JOB_PARAMETERS, volatile global ulong* status, uint call) {
    const job j = JOB;
    local uint partials[PARTIALS];
    const uint tile = get_group_id(0);
    uint own = 0, total;
    FOR_ITEMS(tile, n, own += weigh(&j, i, load(&j, i)))
    scan_group(&j, own, partials, &total);
    if (WARP == 0) reduce_tiles(&j, status, call, total);
}

// Each warp takes a stretch of the tile, 32 elements at a time.
KERNEL scan_elements(JOB_PARAMETERS, volatile global ulong* status, uint call) {
    const job j = JOB;
    local selector s;
    const size_t start = get_group_id(0) * TILE;
    const uint size = min(n - (uint)start, (uint)TILE), first = WARP * 32 * ITEMS + LANE;
#define IS_THERE(k) ((int)(k) * 32 < (int)(size - first))
    item_t items[ITEMS];
    uint kept = 0; // A bit for each item.
    UNROLLED(k, ITEMS) if (IS_THERE(k)) items[k] = load(&j, start + first + k * 32);
    UNROLLED(k, ITEMS) if (IS_THERE(k)) kept |= weigh(&j, start + first + k * 32, items[k]) << k;

    uint total;
    const uint before_warp = shuffle_from(scan_group(&j, popcount(kept), s.partials, &total), 0);
    if (WARP == 0) publish_tile(&j, status, call, total);

    // The compiler would keep each bit in a register of its own, which leaves room for fewer
    // work-groups. This hides from it where they come from.
    asm volatile("" : "+r"(kept));

    // The elements get their order while the earlier tiles' counts arrive.
    uint next = WARP == 0 ? 0 : before_warp;
    UNROLLED(k, ITEMS) {
        const bool is_kept = kept >> k & 1;
        const uint lanes = ballot(is_kept), before = next + popcount(lanes & ((1U << LANE) - 1));
        if (is_kept || !DROPS) s.tile[is_kept ? before : total + first + k * 32 - before] = items[k];
        next += popcount(lanes);
    }
    if (WARP != 0) gather_levels(&j, status, call, s.levels);
    SYNC;

    const uint earlier = earlier_tiles(&j, s.levels, 0);
    for (uint place = ME; place < total; place += GROUP) write_element(&j, earlier + place, s.tile[place]);
#if DROPS
    if (IS_LAST_TILE && ME == 0) finish(&j, earlier + total);
#else
    const size_t rest = *j.front + (start - earlier);
    for (uint place = ME; place < size - total; place += GROUP) write_element(&j, rest + place, s.tile[total + place]);
#endif
}
)";

} // namespace clpp::detail::kernels
