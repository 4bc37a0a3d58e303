// A merge sort of each segment. The first launch sorts what each tile has of any segments. Those
// that lie in several tiles then take passes of their own, in which work-groups look for the pieces
// of work that there are. So a pass that few segments need costs little more than its launch.
//
// If a pass spoils a segment, as merge_sort_cl.ipp describes, its input is that segment's result.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

/// The words of `state` have been cleared.
inline constexpr std::string_view sort_state = R"(
#define HAS_BAD_OFFSETS(j) (j)->state[0]
// The most passes that any segment needs. One more may have to undo a spoiled one.
#define MOST_PASSES(j) (j)->state[1]
// For the segment that leaves this tile: 0, or the number of the pass after the one that has spoiled it.
#define SPOILED(j, tile) (j)->state[2 + (tile)]

INLINE void check_segment(const job* j, uint segment, uint size) {
    if (size != offset_at(j, segment + 1) - offset_at(j, segment)) atomic_xchg(&HAS_BAD_OFFSETS(j), 1);
}
)";

/// Needs `segments`, and the steps of merge_sort_cl.ipp.
inline constexpr std::string_view segment_passes = R"(
INLINE uint2 bounds_of_segment(const job* j, uint segment) { return (uint2)(offset_at(j, segment), offset_at(j, segment + 1)); }
INLINE uint passes_of(const job* j, uint2 segment) { return 32 - clz(tile_of(j, segment.y - 1) - tile_of(j, segment.x)); }

// A piece is a `tile_input`, then its place in the output, whether it reads the spare range, and the first
// tile of its segment. Its size is 0 if there is nothing to do.
//
// Each tile has two candidates: the segment that reaches into it, and the one that begins in it and leaves it.
INLINE uint8 find_piece(const job* j, uint candidate, uint pass) {
    const uint tile = candidate / 2, is_leaving = candidate % 2, boundary = bounds_of_tile(j, tile + is_leaving).x;
    const uint2 segment = bounds_of_segment(j, j->tile_segments[tile + is_leaving]);
    if (HAS_BAD_OFFSETS(j) || segment.x >= boundary || boundary >= segment.y) return 0;
    const uint first_tile = tile_of(j, segment.x), passes = passes_of(j, segment), spoiled = SPOILED(j, first_tile);
    const bool copies_back = spoiled != 0 && spoiled == pass && READS_SPARE(pass - 1, passes);
    if ((is_leaving && first_tile != tile) || (!copies_back && (spoiled != 0 || pass >= passes))) return 0;

    const ulong run = (ulong)1 << pass, pair = first_tile + ((tile - first_tile) & -(2 * run));
    const uint end = min(bounds_of_tile(j, pair + 2 * run).x, segment.y);
    const run_pair runs = {max(bounds_of_tile(j, pair).x, segment.x),
                           copies_back ? end : min(bounds_of_tile(j, pair + run).x, end), end};
    if ((tile - pair) * TILE >= runs.end - runs.first) return 0;
    const uint into = runs.first + (tile - pair) * TILE, size = SIZE_OF(0, runs.end - into);
    const bool reads_spare = copies_back || READS_SPARE(pass, passes);
    global const keys_t* const keys = route_of(j, reads_spare).from;
    const uint left = split_in_global(j, keys, runs, into), left_size = split_in_global(j, keys, runs, into + size) - left;
    if (left_size > size) atomic_xchg(&SPOILED(j, first_tile), pass + 1);
    return (uint8)(left, left_size, runs.middle + (into - left), left_size > size ? 0 : size, into, reads_spare, first_tile, 0);
}

INLINE void make_piece(const job* j, uint8 piece, uint pass, local merger* s) {
    const tile_input input = {piece.s0, piece.s1, piece.s2, piece.s3};
    const route r = route_of(j, piece.s5);
    if (!merge_piece(j, &r, &input, piece.s4, s)) atomic_xchg(&SPOILED(j, piece.s6), pass + 1);
}

// Whether the first launch leaves the keys of a segment in the spare range, so that they end in the user's.
INLINE bool starts_in_spare(const job* j, uint2 segment) { return READS_SPARE(0, passes_of(j, segment)); }
)";

inline constexpr std::string_view serial_sort_segments = R"(
KERNEL merge_pieces(JOB_PARAMETERS, uint pass) {
    const job j = JOB;
    FOR_INDICES(candidate, 2 * TILES_OF(n)) {
        const uint8 piece = find_piece(&j, candidate, pass);
        if (piece.s3 != 0) make_piece(&j, piece, pass, 0);
    }
}

KERNEL sort_tiles(JOB_PARAMETERS) {
    const job j = JOB;
    FOR_OWN_TILES(tile, HAS_BAD_OFFSETS(&j) ? 0 : n) {
        const uint2 bounds = bounds_of_tile(&j, tile);
        for (uint i = bounds.x, index = j.tile_segments[tile]; i < bounds.y;) {
            const uint2 segment = bounds_of_segment(&j, index);
            const uint stop = min(segment.y, bounds.y);
            sort_serially(&j, i, stop, starts_in_spare(&j, segment));
            i = stop;
            index = segment_after(&j, i, index, j.tile_segments[tile + 1]);
        }
    }
}
)";

inline constexpr std::string_view tile_sort_segments = R"(
// Each work-item looks at one candidate, so that their searches overlap. Then all make each piece together.
KERNEL merge_pieces(JOB_PARAMETERS, uint pass) {
    const job j = JOB;
    local merger s;
    local uint8 next;
    local uint count;
    if (pass > MOST_PASSES(&j)) return;
    if (ME == 0) count = 0;
    SYNC;
    const size_t tile = ME / 2 * get_num_groups(0) + get_group_id(0);
    const uint8 own = tile < TILES_OF(n) ? find_piece(&j, 2 * tile + ME % 2, pass) : (uint8)0;
    const uint own_turn = own.s3 != 0 ? atomic_inc(&count) : NONE;
    SYNC;
    for (uint turn = 0; turn < count; ++turn) {
        if (turn == own_turn) next = own;
        SYNC;
        make_piece(&j, next, pass, &s);
    }
}

KERNEL sort_tiles(JOB_PARAMETERS) {
    const job j = JOB;
    local merger s;
    // For each work-item, where in the tile a long segment lies that reaches into its stretch.
    local uint2 long_segments[GROUP];
    // A bit for each round of merges that is needed. A work-item's lowest bit tells in which round a run starts at it.
    local uint rounds;
    const uint2 bounds = bounds_of_tile(&j, OWN_TILE);
    const uint size = HAS_BAD_OFFSETS(&j) ? 0 : bounds.y - bounds.x;
    const uint first = j.tile_segments[OWN_TILE], last = j.tile_segments[OWN_TILE + 1];
    stretch own;
    FOR_ITEMS(0, size, own.keys[k] = j.keys[bounds.x + i])
    FOR_ITEMS(0, size, s.keys[i] = own.keys[k])
    if (ME == 0) s.is_spoiled = rounds = 0;

    const uint begin = bounds.x + min(OWN_PLACE(0), size), end = bounds.x + min(OWN_PLACE(ITEMS), size);
    uint segment = segment_of(&j, begin, first, last), joined = (1U << sub_sat(end - begin, 1U)) - 1, longest = 0;
    const uint2 own_first = min(sub_sat(bounds_of_segment(&j, segment), bounds.xx), (uint2)size);
    for (uint i = begin; i < end;) {
        const uint stop = min(offset_at(&j, segment + 1), end);
        joined &= ~(1U << (stop - begin - 1));
        longest = max(longest, stop - i);
        i = stop;
        if (i < end) segment = segment_after(&j, i, segment, last);
    }
    SYNC_GLOBAL;

    UNROLLED(k, ITEMS) own.keys[k] = s.keys[OWN_PLACE(k)];
    sort_stretch(&j, joined, longest, &own);
    put_stretch(&own, &s);
    // A segment that reaches into this work-item's stretch is sorted again as a whole if it is short.
    // Otherwise it takes the round in which the runs on both sides meet.
    const uint length = own_first.x < OWN_PLACE(0) && begin < end ? own_first.y - own_first.x : 0;
    long_segments[ME] = length > ITEMS ? own_first : (uint2)0;
    if (length > ITEMS) atomic_or(&rounds, ME & -ME);
    SYNC;
    if (length != 0 && length <= ITEMS) {
        UNROLLED(k, ITEMS) if (k < length) own.keys[k] = s.keys[own_first.x + k];
        sort_stretch(&j, (1U << (length - 1)) - 1, length, &own);
        UNROLLED(k, ITEMS) if (k < length) s.keys[own_first.x + k] = own.keys[k];
    }
    SYNC;
    if (rounds != 0) UNROLLED(k, ITEMS) own.keys[k] = s.keys[OWN_PLACE(k)];
    for (uint left = rounds; left != 0; left &= left - 1) {
        const uint owners = left & -left; // So many work-items have a run.
        const uint right_owner = (ME & ~(owners - 1)) | owners, middle = right_owner * ITEMS;
        const uint2 shared = long_segments[right_owner];
        const run_pair runs = {shared.y ? max(shared.x, middle - owners * ITEMS) : 0, min(middle, shared.y),
                               min(shared.y, middle + owners * ITEMS)};
        if (!merge_stretch(&j, runs, &own, &s)) atomic_xchg(&s.is_spoiled, 1);
        if (has_part_in(runs)) put_stretch(&own, &s);
        SYNC;
    }

    if (size == 0) return;
    const uint2 entering = bounds_of_segment(&j, first), leaving = bounds_of_segment(&j, last);
    if (ME == 0) atomic_max(&MOST_PASSES(&j), passes_of(&j, entering));
    const uint spare_until = starts_in_spare(&j, entering) ? entering.y : 0;
    const uint spare_from = leaving.x < leaving.y && starts_in_spare(&j, leaving) ? leaving.x : NONE;
    UNROLLED(k, ITEMS) if (HAS_ITEM(0, size, k)) {
        const uint i = bounds.x + k * GROUP + ME;
        (i < spare_until || i >= spare_from ? j.spare_keys : j.keys)[i] = s.is_spoiled ? j.keys[i] : s.keys[k * GROUP + ME];
    }
}
)";

} // namespace clpp::detail::kernels
