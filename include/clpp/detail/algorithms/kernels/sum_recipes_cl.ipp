// What each algorithm adds up, and what it does with the sums. sums_cl.ipp explains the functions.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

/// Where a result goes that the host waits for. Otherwise `deliver` is a recorded function.
inline constexpr std::string_view deliver_to_host = R"(
INLINE void deliver(const job* j, result_t value) { *j->result = value; }
)";

/// For the algorithms whose elements are what they add up.
inline constexpr std::string_view plain_weights = R"(
typedef read_element_t item_t;
typedef read_element_t sum_t;
INLINE item_t load(const job* j, size_t i) { return read_element(j, i); }
INLINE sum_t weigh(const job* j, size_t i, item_t item) { return item; }
)";

inline constexpr std::string_view reduce = R"(
INLINE void finish(const job* j, sum_t total) { deliver(j, combine(j, initial(j), total)); }
)";

inline constexpr std::string_view find_first_least = R"(
typedef read_element_t item_t;
typedef make_pair_t sum_t; // An index and its element.
INLINE item_t load(const job* j, size_t i) { return read_element(j, i); }
INLINE sum_t weigh(const job* j, size_t i, item_t item) { return make_pair(j, (uint)i, item); }
INLINE sum_t combine(const job* j, sum_t a, sum_t b) { return precedes(j, second_of(j, b), second_of(j, a)) ? b : a; }
INLINE void finish(const job* j, sum_t least) { deliver(j, first_of(j, least)); }
)";

inline constexpr std::string_view inclusive_scan = R"(
INLINE void finish(const job* j, sum_t total) {}
INLINE void store(const job* j, size_t i, item_t item, sum_t before, sum_t through) { write_element(j, i, through); }
)";

inline constexpr std::string_view exclusive_scan = R"(
INLINE void finish(const job* j, sum_t total) {}
INLINE void store(const job* j, size_t i, item_t item, sum_t before, sum_t through) {
    write_element(j, i, i == 0 ? initial(j) : combine(j, initial(j), before));
}
)";

/// What selections have in common: the sum before an element that is kept is its new place. One
/// that works IN_PLACE first copies its elements. DROPS tells whether those that are not kept are
/// left out.
inline constexpr std::string_view counting = R"(
typedef read_element_t item_t;
typedef uint sum_t;
INLINE sum_t combine(const job* j, sum_t a, sum_t b) { return a + b; }

#if IN_PLACE
INLINE item_t load(const job* j, size_t i) { return j->spare[i]; }
KERNEL copy_to_spare(JOB_PARAMETERS) {
    const job j = JOB;
    FOR_OWN_TILES(tile, n) {
#if SERIAL
        for (size_t i = (size_t)tile * TILE, end = min(i + TILE, (size_t)n); i < end; ++i) j.spare[i] = read_element(&j, i);
#else
        item_t items[ITEMS];
        FOR_ITEMS(tile, n, items[k] = read_element(&j, i))
        FOR_ITEMS(tile, n, j.spare[i] = items[k])
#endif
    }
}
#else
INLINE item_t load(const job* j, size_t i) { return read_element(j, i); }
#endif
)";

inline constexpr std::string_view weigh_by_predicate = R"(
INLINE sum_t weigh(const job* j, size_t i, item_t item) { return keep(j, item); }
)";

inline constexpr std::string_view weigh_by_difference = R"(
INLINE sum_t weigh(const job* j, size_t i, item_t item) { return i == 0 || !equal(j, load(j, i - 1), item); }
)";

inline constexpr std::string_view compacting_store = R"(
#define DROPS 1
INLINE void finish(const job* j, sum_t total) { deliver(j, total); }
INLINE void store(const job* j, size_t i, item_t item, sum_t before, sum_t through) {
    if (through != (i == 0 ? 0 : before)) write_element(j, through - 1, item);
    if (i == j->n - 1) finish(j, through);
}
)";

/// After a reduction has counted the elements that go to the `front`.
inline constexpr std::string_view partitioning_store = R"(
#define DROPS 0
INLINE void finish(const job* j, sum_t total) { deliver(j, *j->front = total); }
INLINE void store(const job* j, size_t i, item_t item, sum_t before, sum_t through) {
    const bool goes_first = through != (i == 0 ? 0 : before);
    write_element(j, goes_first ? through - 1 : *j->front + (i - through), item);
}
)";

inline constexpr std::string_view reduce_by_key = R"(
typedef read_element_t item_t;
typedef make_pair_t sum_t; // The number of runs of equal keys that start in it, and the total of the last.
INLINE item_t load(const job* j, size_t i) { return read_element(j, i); }
INLINE sum_t weigh(const job* j, size_t i, item_t key) {
    return make_pair(j, i == 0 || !equal(j, load(j, i - 1), key), read_value(j, i));
}
INLINE sum_t combine(const job* j, sum_t a, sum_t b) {
    return make_pair(j, first_of(j, a) + first_of(j, b),
                     first_of(j, b) != 0 ? second_of(j, b) : combine_values(j, second_of(j, a), second_of(j, b)));
}
INLINE void finish(const job* j, sum_t total) { deliver(j, first_of(j, total)); }
INLINE void store(const job* j, size_t i, item_t key, sum_t before, sum_t through) {
    const uint runs = first_of(j, through);
    if (i == 0 || runs != first_of(j, before)) {
        write_element(j, runs - 1, key);
        if (i != 0) write_value(j, first_of(j, before) - 1, second_of(j, before));
    }
    if (i == j->n - 1) {
        write_value(j, runs - 1, second_of(j, through));
        deliver(j, runs);
    }
}
)";

/// For the table of a radix sort, which is scanned in place.
inline constexpr std::string_view table_elements = R"(
typedef uint read_element_t;
INLINE uint read_element(const job* j, size_t i) { return j->table[i]; }
INLINE void write_element(const job* j, size_t i, uint sum) { j->table[i] = sum; }
INLINE uint combine(const job* j, uint a, uint b) { return a + b; }
)";

} // namespace clpp::detail::kernels
