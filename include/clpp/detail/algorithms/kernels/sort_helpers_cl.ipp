// What a sort needs around its passes, which work on plain memory alone: the keys that a projection
// gives, and copies of the views that are no plain memory.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

/// With BY_ORDER, the passes move the elements' indices in their place. EXTRACT_KEY stores the key
/// of the number `key` for the element `e`.
inline constexpr std::string_view sort_helpers = R"(
#if BY_ORDER
#define ORIGIN(i) j.order[i]
KERNEL number_elements(JOB_PARAMETERS) {
    const job j = JOB;
    FOR_OWN_TILES(tile, n) { FOR_ITEMS(tile, n, j.order[i] = (uint)i) }
}
#else
#define ORIGIN(i) (i)
#endif

#ifdef EXTRACT_KEY
KERNEL extract_keys(JOB_PARAMETERS, uint key) {
    const job j = JOB;
    FOR_OWN_TILES(tile, n) { FOR_ITEMS(tile, n, const read_element_t e = read_element(&j, ORIGIN(i)); EXTRACT_KEY) }
}
#endif

KERNEL copy_out(JOB_PARAMETERS) {
    const job j = JOB;
    FOR_OWN_TILES(tile, n) {
#if COPIES_ELEMENTS
        FOR_ITEMS(tile, n, j.elements[i] = read_element(&j, ORIGIN(i)))
#endif
#if COPIES_VALUES
        FOR_ITEMS(tile, n, j.values[i] = read_value(&j, ORIGIN(i)))
#endif
    }
}

#if COPIES_ELEMENTS
KERNEL copy_elements_back(JOB_PARAMETERS) {
    const job j = JOB;
    FOR_OWN_TILES(tile, n) { FOR_ITEMS(tile, n, write_element(&j, i, j.elements[i])) }
}
#endif

#if COPIES_VALUES
KERNEL copy_values_back(JOB_PARAMETERS) {
    const job j = JOB;
    FOR_OWN_TILES(tile, n) { FOR_ITEMS(tile, n, write_value(&j, i, j.values[i])) }
}
#endif
)";

} // namespace clpp::detail::kernels
