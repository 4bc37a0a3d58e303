// The algorithms in which each element is on its own. A recipe gives `item_t`, `load` and `store`.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view map = R"(
// All loads come before the stores, so that they overlap even if the output is an input.
KERNEL map_elements(JOB_PARAMETERS, uint first, uint bound) {
    const job j = JOB;
#if ITEMS == 1
    const size_t i = first + get_global_id(0);
    if (i < n) store(&j, i, load(&j, i, bound));
#else
    item_t items[ITEMS];
    const uint tile = get_group_id(0);
    FOR_ITEMS(tile, n, items[k] = load(&j, i, bound))
    FOR_ITEMS(tile, n, store(&j, i, items[k]))
#endif
}

#if HAS_UNGUARDED
// A CPU's compiler makes vectors of the work-items. PoCL does so best if none of them is left out.
KERNEL map_whole_tiles(JOB_PARAMETERS, uint bound) {
    const job j = JOB;
    store(&j, get_global_id(0), load(&j, get_global_id(0), bound));
}
#endif
)";

inline constexpr std::string_view copy = R"(
typedef read_element_t item_t;
INLINE item_t load(const job* j, size_t i, uint bound) { return read_element(j, i); }
INLINE void store(const job* j, size_t i, item_t item) { write_element(j, i, item); }
)";

inline constexpr std::string_view for_each = R"(
typedef uint item_t;
INLINE item_t load(const job* j, size_t i, uint bound) { return 0; }
INLINE void store(const job* j, size_t i, item_t nothing) { visit_element(j, i); }
)";

/// For the result of an algorithm that has no elements.
inline constexpr std::string_view deliver_initial = R"(
typedef initial_t item_t;
INLINE item_t load(const job* j, size_t i, uint bound) { return initial(j); }
INLINE void store(const job* j, size_t i, item_t item) { deliver(j, item); }
)";

/// `bound` is the size of the sorted range.
inline constexpr std::string_view lower_bound = R"(
typedef uint item_t;
INLINE item_t load(const job* j, size_t i, uint bound) {
    const read_element_t value = read_element(j, i);
    uint first = 0;
    for (uint size = bound; size != 0;) {
        const uint middle = first + size / 2;
        const bool is_above = precedes(j, read_sorted(j, middle), value);
        first = is_above ? middle + 1 : first;
        size = is_above ? (size - 1) / 2 : size / 2;
    }
    return first;
}
INLINE void store(const job* j, size_t i, item_t place) { write_element(j, i, place); }
)";

inline constexpr std::string_view histogram = R"(
#if GROUP == 1
#define COUNT_IN(counter) ++(counter)
#else
#define COUNT_IN(counter) atomic_inc(&(counter))
#endif

KERNEL clear_bins(JOB_PARAMETERS, uint bins) {
    const job j = JOB;
    FOR_OWN_TILES(tile, bins) { FOR_ITEMS(tile, bins, clear_bin(&j, i)) }
}

// Each work-group counts the first bins in local memory, where contention is cheap.
KERNEL count_bins(JOB_PARAMETERS, uint bins) {
    const job j = JOB;
    local uint counts[LOCAL_BINS];
    const uint local_bins = min(bins, (uint)LOCAL_BINS);
    for (uint bin = ME; bin < local_bins; bin += GROUP) counts[bin] = 0;
    SYNC;
    const uint end = SHARE_OF(n, get_group_id(0) + 1);
    for (uint tile = SHARE_OF(n, get_group_id(0)); tile < end; ++tile) {
        ulong found[ITEMS];
        FOR_PADDED(tile, n, found[k] = read_element(&j, i))
        FOR_ITEMS(tile, n, if (found[k] < local_bins) COUNT_IN(counts[found[k]]);
                           else if (found[k] < bins) add_bin(&j, found[k], 1))
    }
    SYNC;
    for (uint bin = ME; bin < local_bins; bin += GROUP) {
        if (counts[bin] != 0) add_bin(&j, bin, counts[bin]);
    }
}
)";

} // namespace clpp::detail::kernels
