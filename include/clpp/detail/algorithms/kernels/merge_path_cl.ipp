// What all merges share. A binary search finds how much of each sorted run lies before a place of
// the output, so work-groups and their work-items can each make a part: the "merge path" (Odeh and
// others, 2012).
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

/// Needs `keys_t` and `precedes`.
inline constexpr std::string_view merge_path = R"(
// Two sorted runs that lie side by side.
typedef struct { uint first, middle, end; } run_pair;

// What a tile takes of each run.
typedef struct { uint left, left_size, right, size; } tile_input;

// Where the left run has got to when the merged keys reach `next`. Of equal keys, the left run's go first.
// The macros LEFT and RIGHT give the key at a place of their run.
#define DEFINE_SPLIT(name, space, LEFT, RIGHT)                                                                    \
    INLINE uint name(const job* j, space const keys_t* keys, run_pair runs, uint next) {                          \
        uint left = runs.first + sub_sat(next - runs.first, runs.end - runs.middle);                              \
        BISECT(left, min(next, runs.middle), !precedes(j, RIGHT(runs.middle + (next - probe) - 1), LEFT(probe)))  \
        return left;                                                                                              \
    }
#define IN_KEYS(place) keys[place]
DEFINE_SPLIT(split_in_global, global, IN_KEYS, IN_KEYS)
DEFINE_SPLIT(split_in_local, local, IN_KEYS, IN_KEYS)

#ifndef WITH_VALUES
#define WITH_VALUES(code)
#endif
)";

/// Needs `merge_path` and `tile_loads`. If SEGMENTED, runs may begin and end among a work-item's
/// places, and it keeps the keys that it has outside them.
inline constexpr std::string_view merge_in_tile = R"(
#ifndef SEGMENTED
#define SEGMENTED 0
#endif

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

INLINE void put_stretch(const stretch* own, local merger* s) {
    UNROLLED(k, ITEMS) {
        s->keys[OWN_PLACE(k)] = own->keys[k];
        WITH_VALUES(s->values[OWN_PLACE(k)] = own->values[k];)
    }
}

INLINE bool has_part_in(run_pair runs) { return max(OWN_PLACE(0), runs.first) < min(OWN_PLACE(ITEMS), runs.end); }

// Takes this work-item's part of two runs in local memory. False if the next work-item disagrees.
INLINE bool merge_stretch(const job* j, run_pair runs, stretch* own, local merger* s) {
    const uint next = min(SEGMENTED ? max(OWN_PLACE(0), runs.first) : OWN_PLACE(0), runs.end);
    uint left = split_in_local(j, s->keys, runs, next), right = runs.middle + (next - left);
    s->splits[ME] = left;
    if (!SEGMENTED || has_part_in(runs)) {
        keys_t left_key = s->keys[left], right_key = s->keys[right];
        UNROLLED(k, ITEMS) if (!SEGMENTED || OWN_PLACE(k) - runs.first < runs.end - runs.first) {
            const bool takes_right = right < runs.end && (left >= runs.middle || precedes(j, right_key, left_key));
            const uint taken = takes_right ? right : left;
            own->keys[k] = takes_right ? right_key : left_key;
            WITH_VALUES(own->values[k] = s->values[taken];)
            const keys_t following = s->keys[taken + 1];
            if (takes_right) right_key = following, ++right; else left_key = following, ++left;
        }
    }
    SYNC;
    return OWN_PLACE(ITEMS) >= runs.end || left == s->splits[ME + 1];
}

// Leaves the merged keys in local memory, where the two runs of the input have been put side by side.
INLINE bool merge_loaded(const job* j, const tile_input* input, local merger* s) {
    const run_pair runs = {0, input->left_size, input->size};
    stretch own;
    SYNC;
    const bool agrees = merge_stretch(j, runs, &own, s);
    if (!SEGMENTED || has_part_in(runs)) put_stretch(&own, s);
    SYNC;
    return agrees;
}
)";

} // namespace clpp::detail::kernels
