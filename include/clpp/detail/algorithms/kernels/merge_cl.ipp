// Sorting by any comparison. Each tile is sorted alone, and then each pass merges pairs of sorted
// runs into runs of twice the length. A work-group makes one tile of the output, from the two
// stretches of input that a binary search has found: the "merge path" (Odeh and others, 2012).
//
// Neighbours must agree on how many keys of the left run lie before their boundary, or keys are
// lost and doubled. They do if the comparison is a strict weak order, which one of NaNs is not.
// Where they do not, the output is spoiled, and its input is used in its place.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view merge_passes = R"(
// Two sorted runs that lie side by side.
typedef struct { uint first, middle, end; } run_pair;

// Where the left run has got to when the merged keys reach `next`. Of equal keys, the left run's go first.
#define DEFINE_SPLIT(name, space)                                                             \
    INLINE uint name(const job* j, space const keys_t* keys, run_pair runs, uint next) {      \
        uint low = runs.first + sub_sat(next - runs.first, runs.end - runs.middle);           \
        uint high = min(next, runs.middle);                                                   \
        while (low < high) {                                                                  \
            const uint left = low + (high - low) / 2;                                         \
            if (precedes(j, keys[runs.middle + (next - left) - 1], keys[left])) high = left;  \
            else low = left + 1;                                                              \
        }                                                                                     \
        return low;                                                                           \
    }
DEFINE_SPLIT(split_in_global, global)

INLINE run_pair runs_of_tile(const job* j, uint tile, uint pass) {
    const ulong first = tile & ~((2U << pass) - 1), n = j->n;
    const run_pair runs = {first * TILE, min((first + (1U << pass)) * TILE, n), min((first + (2U << pass)) * TILE, n)};
    return runs;
}

// The keys take turns in the two ranges, so that they end in the user's.
#define READS_SPARE(pass, passes) (((passes) - (pass)) % 2 != 0)

// After a pass that has spoiled its output, the next does nothing. The one after that finds the
// input still whole.
KERNEL find_splits(JOB_PARAMETERS, uint pass, uint passes) {
    const job j = JOB;
    if (j.spoiled[pass]) return;
    for (uint tile = get_global_id(0); tile < TILES_OF(n); tile += get_global_size(0)) {
        j.splits[tile] = split_in_global(&j, route_of(&j, READS_SPARE(pass, passes)).from,
                                         runs_of_tile(&j, tile, pass), tile * TILE);
    }
}

// What a tile takes of each run.
typedef struct { uint left, left_size, right, size; } tile_input;

// False if there is nothing to do.
INLINE bool find_input(const job* j, uint tile, uint pass, tile_input* input) {
    if (j->spoiled[pass]) return false;
    const run_pair runs = runs_of_tile(j, tile, pass);
    input->size = SIZE_OF(tile, j->n);
    input->left = j->splits[tile];
    input->left_size = (tile * TILE + input->size == runs.end ? runs.middle : j->splits[tile + 1]) - input->left;
    input->right = runs.middle + (tile * TILE - input->left);
    if (input->left_size > input->size) atomic_xchg(j->spoiled + pass + 1, 1);
    return input->left_size <= input->size;
}

INLINE void clear_spoiled(const job* j, uint passes) {
    for (uint pass = get_global_id(0); pass <= passes; pass += get_global_size(0)) j->spoiled[pass] = 0;
}

KERNEL undo_spoiled_pass(JOB_PARAMETERS, uint passes) {
    const job j = JOB;
    if (!j.spoiled[passes]) return;
    const route back = route_of(&j, true);
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) move_key(&back, i, i);
}
)";

inline constexpr std::string_view serial_merge = R"(
INLINE void merge_stretches(const job* j, const route* r, tile_input input, size_t next) {
    size_t left = input.left, right = input.right;
    const size_t left_end = left + input.left_size, right_end = right + (input.size - input.left_size);
    while (left < left_end && right < right_end) {
        const bool takes_right = precedes(j, r->from[right], r->from[left]);
        move_key(r, takes_right ? right : left, next++);
        right += takes_right;
        left += !takes_right;
    }
    while (left < left_end) move_key(r, left++, next++);
    while (right < right_end) move_key(r, right++, next++);
}

KERNEL sort_tiles(JOB_PARAMETERS, uint passes) {
    const job j = JOB;
    clear_spoiled(&j, passes);
    FOR_OWN_TILES(tile, n) {
        const uint size = SIZE_OF(tile, n), end = tile * TILE + size;
        bool is_in_spare = false;
        // The last round may only copy.
        for (uint run = 1; run < size || is_in_spare != READS_SPARE(0, passes); run *= 2) {
            const route r = route_of(&j, is_in_spare);
            for (uint first = tile * TILE; first < end; first += 2 * run) {
                const tile_input input = {first, min(run, end - first), first + run, min(2 * run, end - first)};
                merge_stretches(&j, &r, input, first);
            }
            is_in_spare = !is_in_spare;
        }
    }
}

KERNEL merge_runs(JOB_PARAMETERS, uint pass, uint passes) {
    const job j = JOB;
    const route r = route_of(&j, READS_SPARE(pass, passes));
    FOR_OWN_TILES(tile, n) {
        tile_input input;
        if (find_input(&j, tile, pass, &input)) merge_stretches(&j, &r, input, tile * TILE);
    }
}
)";

/// Needs `tile_loads`.
inline constexpr std::string_view tile_merge = R"(
typedef struct {
    keys_t keys[TILE + 1]; // A merge looks one key ahead.
    WITH_VALUES(values_t values[TILE];)
    uint splits[GROUP];
    uint is_spoiled;
} merger;

// A work-item's own keys.
typedef struct {
    keys_t keys[ITEMS];
    WITH_VALUES(values_t values[ITEMS];)
} stretch;

DEFINE_SPLIT(split_in_local, local)

INLINE void put_stretch(const stretch* own, local merger* s) {
    UNROLLED(k, ITEMS) {
        s->keys[OWN_PLACE(k)] = own->keys[k];
        WITH_VALUES(s->values[OWN_PLACE(k)] = own->values[k];)
    }
}

// Takes this work-item's part of two runs in local memory. False if the next work-item disagrees.
INLINE bool merge_stretch(const job* j, run_pair runs, stretch* own, local merger* s) {
    const uint next = min(OWN_PLACE(0), runs.end);
    uint left = split_in_local(j, s->keys, runs, next), right = runs.middle + (next - left);
    s->splits[ME] = left;
    keys_t left_key = s->keys[left], right_key = s->keys[right];
    UNROLLED(k, ITEMS) {
        const bool takes_right = right < runs.end && (left >= runs.middle || precedes(j, right_key, left_key));
        const uint taken = takes_right ? right : left;
        own->keys[k] = takes_right ? right_key : left_key;
        WITH_VALUES(own->values[k] = s->values[taken];)
        const keys_t following = s->keys[taken + 1];
        if (takes_right) right_key = following, ++right; else left_key = following, ++left;
    }
    SYNC;
    return OWN_PLACE(ITEMS) >= runs.end || left == s->splits[ME + 1];
}

// Exchanges neighbours alone, which keeps equal keys in their order.
INLINE void sort_stretch(const job* j, uint count, stretch* own) {
    UNROLLED(sweep, ITEMS) UNROLLED(k, ITEMS - 1) {
        if (k % 2 == sweep % 2 && k + 1 < count && precedes(j, own->keys[k + 1], own->keys[k])) {
            const keys_t key = own->keys[k];
            own->keys[k] = own->keys[k + 1];
            own->keys[k + 1] = key;
#if PAIRS
            const values_t value = own->values[k];
            own->values[k] = own->values[k + 1];
            own->values[k + 1] = value;
#endif
        }
    }
}

INLINE void store_tile(const job* j, const route* r, local const merger* s) {
    FOR_ITEMS(OWN_TILE, j->n, r->into[i] = s->keys[k * GROUP + ME]; WITH_VALUES(r->values_into[i] = s->values[k * GROUP + ME]))
}

KERNEL sort_tiles(JOB_PARAMETERS, uint passes) {
    const job j = JOB;
    local merger s;
    clear_spoiled(&j, passes);
    if (ME == 0) s.is_spoiled = 0;
    LOAD_TILE(keys_t, s.keys, n, j.keys[i])
    WITH_VALUES(LOAD_TILE(values_t, s.values, n, j.values[i]))
    SYNC_GLOBAL;

    const uint size = SIZE_OF(OWN_TILE, n);
    stretch own;
    UNROLLED(k, ITEMS) {
        own.keys[k] = s.keys[OWN_PLACE(k)];
        WITH_VALUES(own.values[k] = s.values[OWN_PLACE(k)];)
    }
    sort_stretch(&j, sub_sat(size, OWN_PLACE(0)), &own);
    put_stretch(&own, &s);
    SYNC;
    for (uint owners = 1; owners * ITEMS < size; owners *= 2) { // So many work-items have a run.
        const uint first = (ME & ~(2 * owners - 1)) * ITEMS;
        const run_pair runs = {min(first, size), min(first + owners * ITEMS, size), min(first + 2 * owners * ITEMS, size)};
        if (!merge_stretch(&j, runs, &own, &s)) atomic_xchg(&s.is_spoiled, 1);
        put_stretch(&own, &s);
        SYNC;
    }

    // The way back from the spare range ends in the user's, where the tile is sorted in place.
    const route r = route_of(&j, !READS_SPARE(0, passes));
    if (!s.is_spoiled) {
        store_tile(&j, &r, &s);
    } else if (READS_SPARE(0, passes)) {
        for (uint place = ME; place < size; place += GROUP) move_key(&r, OWN_TILE * TILE + place, OWN_TILE * TILE + place);
    }
}

// The index of a place of the tile, whose padding repeats the last key.
INLINE size_t source_of(const tile_input* input, uint place) {
    place = min(place, input->size - 1);
    return place < input->left_size ? input->left + place : input->right + (place - input->left_size);
}

KERNEL merge_runs(JOB_PARAMETERS, uint pass, uint passes) {
    const job j = JOB;
    local merger s;
    const route r = route_of(&j, READS_SPARE(pass, passes));
    tile_input input;
    if (!find_input(&j, OWN_TILE, pass, &input)) return;
    stretch own;
    UNROLLED(k, ITEMS) {
        own.keys[k] = r.from[source_of(&input, k * GROUP + ME)];
        WITH_VALUES(own.values[k] = r.values_from[source_of(&input, k * GROUP + ME)];)
    }
    UNROLLED(k, ITEMS) {
        s.keys[k * GROUP + ME] = own.keys[k];
        WITH_VALUES(s.values[k * GROUP + ME] = own.values[k];)
    }
    SYNC;
    const run_pair runs = {0, input.left_size, input.size};
    if (!merge_stretch(&j, runs, &own, &s)) atomic_xchg(j.spoiled + pass + 1, 1);
    put_stretch(&own, &s);
    SYNC;
    store_tile(&j, &r, &s);
}
)";

} // namespace clpp::detail::kernels
