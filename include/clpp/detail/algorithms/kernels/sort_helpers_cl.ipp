// What both sorts need around their passes, which work on plain memory alone: the way of each pass,
// the keys that a projection gives, and copies of the views that are no plain memory.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

/// Each pass of a sort moves the keys, and with PAIRS their values, between the user's ranges and
/// spare ones.
inline constexpr std::string_view routes = R"(
#if PAIRS
#define WITH_VALUES(code) code
#else
#define WITH_VALUES(code)
#endif

typedef struct {
    global keys_t *from, *into;
    WITH_VALUES(global values_t* values_from; global values_t* values_into;)
} route;

INLINE route route_of(const job* j, bool is_from_spare) {
    route r = {is_from_spare ? j->spare_keys : j->keys, is_from_spare ? j->keys : j->spare_keys};
    WITH_VALUES(r.values_from = is_from_spare ? j->spare_values : j->values;)
    WITH_VALUES(r.values_into = is_from_spare ? j->values : j->spare_values;)
    return r;
}

// The keys of a merge sort take turns in the two ranges, so that they end in the user's.
#define READS_SPARE(pass, passes) (((passes) - (pass)) % 2 != 0)

INLINE void move_key(const route* r, size_t from, size_t into) {
    r->into[into] = r->from[from];
    WITH_VALUES(r->values_into[into] = r->values_from[from];)
}
)";

/// An unsigned number that sorts as a key should, given as its bits in a `bits_t`. Both zeros are
/// equal, and every NaN is last. Integers have no `exponent_bits`.
inline constexpr std::string_view key_order = R"(
INLINE bits_t order_of(bits_t key, uint key_bits, uint exponent_bits, bool is_signed, bool is_descending) {
    const bits_t sign = (bits_t)1 << (key_bits - 1), all = sign | (sign - 1);
    if (exponent_bits == 0) return key ^ (is_signed ? sign : 0) ^ (is_descending ? all : 0);
    const bits_t magnitude = key & (sign - 1), infinity = sign - (sign >> exponent_bits);
    const bits_t ascending = key == magnitude ? sign + magnitude : sign - magnitude;
    return magnitude > infinity ? all : (is_descending ? -ascending & all : ascending);
}
)";

/// With HAS_ORDER, the passes move the indices of the values in their place, and with
/// ELEMENTS_BY_ORDER, those of the elements too. EXTRACT_KEY stores the key of the number `key` for
/// the element `e`.
inline constexpr std::string_view sort_helpers = R"(
#define FOR_ALL(statement) const job j = JOB; FOR_INDICES(i, n) { statement; }
#if ELEMENTS_BY_ORDER
#define ORIGIN(i) j.order[i]
#elif !defined(ORIGIN)
#define ORIGIN(i) (i)
#endif

#if HAS_ORDER
KERNEL number_elements(JOB_PARAMETERS) { FOR_ALL(j.order[i] = (uint)i) }
#endif

#ifdef EXTRACT_KEY
KERNEL extract_keys(JOB_PARAMETERS, uint key) { FOR_ALL(const read_element_t e = read_element(&j, ORIGIN(i)); EXTRACT_KEY) }
#endif

#if COPIES_ELEMENTS
KERNEL copy_elements_out(JOB_PARAMETERS) { FOR_ALL(j.elements[i] = read_element(&j, ORIGIN(i))) }
KERNEL copy_elements_back(JOB_PARAMETERS, uint count) {
    const job j = JOB;
    FOR_INDICES(i, count) write_element(&j, i, j.elements[i]);
}
#endif

#if COPIES_VALUES
KERNEL copy_values_out(JOB_PARAMETERS) { FOR_ALL(j.values[i] = read_value(&j, j.order[i])) }
KERNEL copy_values_back(JOB_PARAMETERS, uint count) {
    const job j = JOB;
    FOR_INDICES(i, count) write_value(&j, i, j.values[i]);
}
#endif
)";

} // namespace clpp::detail::kernels
