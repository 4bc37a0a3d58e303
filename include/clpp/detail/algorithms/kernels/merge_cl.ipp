// Sorting by any comparison: each pass merges pairs of sorted runs into runs of twice the length.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view merge = R"(
// How many of the first `taken` keys of the merged runs come from the left one. Of equal keys, the
// left run's go first.
INLINE uint merge_split(const job* j, global const keys_t* left, uint left_size, uint right_size, uint taken) {
    global const keys_t* const right = left + left_size;
    uint low = sub_sat(taken, right_size), high = min(taken, left_size);
    while (low < high) {
        const uint middle = low + (high - low) / 2;
        if (precedes(j, right[taken - 1 - middle], left[middle])) high = middle; else low = middle + 1;
    }
    return low;
}

// Of the two tiles at a boundary, the first to arrive leaves its split, and the second compares and
// clears it.
INLINE bool tiles_disagree(const job* j, uint boundary, uint split) {
    const uint other = atomic_xchg(j->splits + boundary, split + 1);
    if (other == 0) return false;
    atomic_xchg(j->splits + boundary, 0);
    return other != split + 1;
}

// Neighbouring work-items must agree on how many keys of the left run lie before their boundary, or
// keys are lost and doubled. They do if the comparison is a strict weak order, which one of NaNs is
// not. A split is NONE where a pair of runs begins or ends.
INLINE bool splits_disagree(const job* j, uint tile, uint first, uint last, local uint* firsts) {
    firsts[ME] = first;
    SYNC;
    const bool at_first = ME == 0 && first != NONE && tiles_disagree(j, tile, first);
    const bool at_last = last != NONE && (ME + 1 == GROUP ? tiles_disagree(j, tile + 1, last)
                                                          : last != firsts[(ME + 1) % GROUP]);
    return at_first || at_last;
}

// Each work-item makes ITEMS keys of the output, wherever in a pair of runs that begins.
KERNEL merge_runs(JOB_PARAMETERS, uint pass) {
    local uint first_splits[GROUP];
    const job j = JOB;
    // The input of the pass before is still whole, and lies where this one would write.
    if (j.spoiled[pass]) return;
    const uint width = 1U << pass, is_back = pass % 2;
    global const keys_t* const from = is_back ? j.spare_keys : j.keys;
    global keys_t* const into = is_back ? j.keys : j.spare_keys;
#if PAIRS
    global const values_t* const values_from = is_back ? j.spare_values : j.values;
    global values_t* const values_into = is_back ? j.values : j.spare_values;
#endif
    FOR_OWN_TILES(tile, n) {
        uint next = tile * TILE + ME * ITEMS, first_split = NONE, last_split = NONE;
        const uint own_end = min(next + ITEMS, n);
        while (next < own_end) {
            const uint first = next & ~(2 * width - 1);
            const uint middle = min(add_sat(first, width), n), end = min(add_sat(middle, width), n);
            uint left = first + merge_split(&j, from + first, middle - first, end - middle, next - first);
            uint right = middle + next - left;
            if (next != first) first_split = left;
            for (const uint stop = min(own_end, end); next < stop; ++next) {
                const bool takes_right = left == middle || (right < end && precedes(&j, from[right], from[left]));
                const uint taken = takes_right ? right : left;
                right += takes_right;
                left += !takes_right;
                into[next] = from[taken];
#if PAIRS
                values_into[next] = values_from[taken];
#endif
            }
            last_split = next != end ? left : NONE;
        }
        if (splits_disagree(&j, tile, first_split, last_split, first_splits)) atomic_xchg(j.spoiled + pass + 1, 1);
    }
}

// If the last of the `passes` has spoiled the keys, this brings back its input.
KERNEL undo_spoiled_pass(JOB_PARAMETERS, uint passes) {
    const job j = JOB;
    if (!j.spoiled[passes]) return;
    for (uint i = get_group_id(0) * TILE + ME, k = 0; k < ITEMS && i < n; ++k, i += GROUP) {
        j.keys[i] = j.spare_keys[i];
#if PAIRS
        j.values[i] = j.spare_values[i];
#endif
    }
}
)";

} // namespace clpp::detail::kernels
