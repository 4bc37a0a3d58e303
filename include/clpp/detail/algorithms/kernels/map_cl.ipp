// The algorithms in which each element is on its own. A recipe gives `item_t`, `load` and `store`.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view map = R"(
// All loads come before the stores, so that they overlap even if the output is an input.
KERNEL map_elements(JOB_PARAMETERS, uint bound) {
    const job j = JOB;
    FOR_OWN_TILES(tile, n) {
        item_t items[ITEMS];
        FOR_ITEMS(tile, n, items[k] = load(&j, i, bound))
        FOR_ITEMS(tile, n, store(&j, i, items[k], bound))
    }
}
)";

inline constexpr std::string_view transform = R"(
typedef output_t item_t;
INLINE item_t load(const job* j, size_t i, uint bound) { return transform(j, INPUTS(j, i)); }
INLINE void store(const job* j, size_t i, item_t item, uint bound) { j->output[i] = item; }
)";

inline constexpr std::string_view iota = R"(
typedef output_t item_t;
INLINE item_t load(const job* j, size_t i, uint bound) { return transform(j, (uint)i); }
INLINE void store(const job* j, size_t i, item_t item, uint bound) { j->output[i] = item; }
)";

inline constexpr std::string_view gather = R"(
// A negative index becomes too large here.
typedef ulong item_t;
INLINE item_t load(const job* j, size_t i, uint bound) { return j->indices[i]; }
INLINE void store(const job* j, size_t i, item_t index, uint bound) {
    if (index < bound) j->output[i] = j->values[index];
}
)";

inline constexpr std::string_view scatter = R"(
typedef ulong item_t;
INLINE item_t load(const job* j, size_t i, uint bound) { return j->indices[i]; }
INLINE void store(const job* j, size_t i, item_t index, uint bound) {
    if (index < bound) j->output[index] = j->values[i];
}
)";

inline constexpr std::string_view lower_bound = R"(
typedef uint item_t;
INLINE item_t load(const job* j, size_t i, uint bound) {
    const values_t value = j->values[i];
    uint first = 0;
    for (uint size = bound; size != 0;) {
        const uint middle = first + size / 2;
        const bool is_above = precedes(j, j->sorted[middle], value);
        first = is_above ? middle + 1 : first;
        size = is_above ? (size - 1) / 2 : size / 2;
    }
    return first;
}
INLINE void store(const job* j, size_t i, item_t place, uint bound) { j->output[i] = place; }
)";

inline constexpr std::string_view histogram = R"(
#if GROUP == 1
#define COUNT_IN(counter) ++(counter)
#else
#define COUNT_IN(counter) atomic_inc(&(counter))
#endif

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
        FOR_PADDED(tile, n, found[k] = transform(&j, j.values[i]))
        FOR_ITEMS(tile, n, if (found[k] < local_bins) COUNT_IN(counts[found[k]]);
                           else if (found[k] < bins) atomic_inc(j.output + found[k]))
    }
    SYNC;
    for (uint bin = ME; bin < local_bins; bin += GROUP) {
        if (counts[bin] != 0) atomic_add(j.output + bin, counts[bin]);
    }
}
)";

} // namespace clpp::detail::kernels
