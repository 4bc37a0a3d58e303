// Binary searches in a sorted range of `bound` elements.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view lower_bound = R"(
#define IS_PASSED(j, element, value) precedes(j, element, value)
)";
inline constexpr std::string_view upper_bound = R"(
#define IS_PASSED(j, element, value) (!precedes(j, value, element))
)";

/// Needs one of those two.
inline constexpr std::string_view binary_search = R"(
// Moves `first` past those of so many elements that lie before the bound. `element` is the one at `probe`.
#define PASS_PRECEDING(j, first, count, element, value)     \
    for (uint size = (count); size != 0;) {                 \
        const uint probe = first + size / 2;                \
        const bool is_above = IS_PASSED(j, element, value); \
        first = is_above ? probe + 1 : first;               \
        size = is_above ? (size - 1) / 2 : size / 2;        \
    }
)";

/// A recipe for kernels::map.
inline constexpr std::string_view plain_search = R"(
typedef uint item_t;
INLINE item_t load(const job* j, size_t i, uint bound) {
    const read_element_t value = read_element(j, i);
    uint first = 0;
    PASS_PRECEDING(j, first, bound, read_sorted(j, probe), value)
    return first;
}
INLINE void store(const job* j, size_t i, item_t place) { write_element(j, i, place); }
)";

/// A GPU is slow at loads that go apart, unless they are from local memory. So each work-group
/// keeps the last element of each `spacing` there, and a search begins among those SAMPLES.
inline constexpr std::string_view sampled_search = R"(
KERNEL search_elements(JOB_PARAMETERS, uint bound, uint spacing) {
    const job j = JOB;
    local read_sorted_t samples[SAMPLES];
    const uint sampled = bound / spacing;
    for (uint s = ME; s < sampled; s += GROUP) samples[s] = read_sorted(&j, (s + 1) * spacing - 1);
    SYNC;
    FOR_SHARE(tile, n) if (HAS_ITEM(tile, n, 0)) {
        const read_element_t value = read_element(&j, FIRST_OF(tile));
        uint first = 0;
        PASS_PRECEDING(&j, first, sampled, samples[probe], value)
        first *= spacing;
        PASS_PRECEDING(&j, first, min(spacing - 1, bound - first), read_sorted(&j, probe), value)
        write_element(&j, FIRST_OF(tile), first);
    }
}
)";

} // namespace clpp::detail::kernels
