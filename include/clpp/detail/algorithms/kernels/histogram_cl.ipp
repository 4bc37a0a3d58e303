// Each work-group counts in COUNTERS words of local memory, where contention is cheap.
//
// Few bins have several copies there, so that neighbouring work-items do not meet in one. Too many
// bins share the counters as in a cache: each belongs to the first bin that asks for it, which
// a hot bin is likely to be, and the other bins are counted in global memory.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view histogram_visitor = R"(
#if SERIAL
#define VISITS_SINGLY
#define COUNT_IN(counter) ++(counter)
#define CLAIM(owner, bin) ((owner) == NONE ? (owner) = (bin) : (owner))
#else
#define COUNT_IN(counter) atomic_inc(&(counter))
#define CLAIM(owner, bin) atomic_cmpxchg(&(owner), NONE, bin)
#endif

// When they are shared, the second half of the words tells which bin owns each counter.
#define SHARED_COUNTERS (COUNTERS / 2)

typedef struct {
    local uint* counters;
    uint bins;
    uint copies;
    uint last_owner; // A hot bin need not ask again and again.
} visitor;

INLINE void visit(const job* j, size_t i, read_element_t element, visitor* state) {
    // A CPU predicts this branch. On a GPU it is cheaper that one more bin takes what has none.
    if (SERIAL && (ulong)element >= state->bins) return;
    const uint bin = min((ulong)element, (ulong)state->bins);
    if (state->copies != 0) {
        COUNT_IN(state->counters[bin * state->copies + (ME & (state->copies - 1))]);
        return;
    }
    if (bin == state->bins) return;
    const uint counter = bin % SHARED_COUNTERS;
    const uint owner = bin == state->last_owner ? bin : CLAIM(state->counters[SHARED_COUNTERS + counter], bin);
    if (owner == bin || owner == NONE) {
        COUNT_IN(state->counters[counter]);
        state->last_owner = bin;
    } else {
        add_bin(j, bin, 1);
    }
}
)";

/// Needs `histogram_visitor` and `visit_in_any_order`.
inline constexpr std::string_view histogram = R"(
KERNEL clear_bins(JOB_PARAMETERS, uint bins) {
    const job j = JOB;
    FOR_OWN_TILES(tile, bins) { FOR_ITEMS(tile, bins, clear_bin(&j, i)) }
}

// `copies` is a power of two.
KERNEL count_few_bins(JOB_PARAMETERS, uint bins, uint copies) {
    const job j = JOB;
    local uint counters[COUNTERS + 32];
    visitor state = {counters, bins, SERIAL ? 1 : max(copies, 1U)};
    for (uint i = ME; i < (bins + 1) * copies; i += GROUP) counters[i] = 0;
    SYNC;
    visit_own_elements(&j, &state);
    SYNC;
    for (uint bin = ME; bin < bins; bin += GROUP) {
        uint count = 0;
        for (uint copy = 0; copy < copies; ++copy) count += counters[bin * copies + ((copy + ME) & (copies - 1))];
        if (count != 0) add_bin(&j, bin, count);
    }
}

KERNEL count_many_bins(JOB_PARAMETERS, uint bins) {
    const job j = JOB;
    local uint counters[COUNTERS];
    visitor state = {counters, bins, 0, NONE};
    for (uint i = ME; i < COUNTERS; i += GROUP) counters[i] = i < SHARED_COUNTERS ? 0 : NONE;
    SYNC;
    visit_own_elements(&j, &state);
    SYNC;
    for (uint i = ME; i < SHARED_COUNTERS; i += GROUP) {
        if (counters[i] != 0) add_bin(&j, counters[SHARED_COUNTERS + i], counters[i]);
    }
}
)";

} // namespace clpp::detail::kernels
