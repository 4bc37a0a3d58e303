// What each algorithm adds up, and what it does with the sums. sums_cl.hpp explains the functions.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view reduce = R"(
typedef result_t item_t;
typedef result_t sum_t;
INLINE item_t load(const job* j, size_t i) { return transform(j, INPUTS(j, i)); }
INLINE sum_t weigh(const job* j, size_t i, item_t item) { return item; }
INLINE void finish(const job* j, sum_t total) { *j->result = combine(j, initial(j), total); }
)";

inline constexpr std::string_view find_first_least = R"(
typedef struct { uint index; GAP values_t value; } sum_t;
typedef values_t item_t;
INLINE item_t load(const job* j, size_t i) { return j->values[i]; }
INLINE sum_t weigh(const job* j, size_t i, item_t item) {
    const sum_t one = {.index = (uint)i, .value = item};
    return one;
}
INLINE sum_t combine(const job* j, sum_t a, sum_t b) { return precedes(j, b.value, a.value) ? b : a; }
INLINE void finish(const job* j, sum_t least) { *j->result = least.index; }
)";

inline constexpr std::string_view scan = R"(
typedef values_t item_t;
INLINE item_t load(const job* j, size_t i) { return j->values[i]; }
INLINE sum_t weigh(const job* j, size_t i, item_t item) { return transform(j, item); }
INLINE void finish(const job* j, sum_t total) {}
)";

inline constexpr std::string_view inclusive_store = R"(
INLINE void store(const job* j, size_t i, item_t item, sum_t before, sum_t through) {
    j->output[i] = deliver(j, through);
}
)";

inline constexpr std::string_view exclusive_store = R"(
INLINE void store(const job* j, size_t i, item_t item, sum_t before, sum_t through) {
    j->output[i] = deliver(j, i == 0 ? initial(j) : combine(j, initial(j), before));
}
)";

/// What selections have in common: the sum before an element that is kept is its new place. Their
/// stores define DROPS, which tells whether the others are left out.
inline constexpr std::string_view counting = R"(
typedef values_t item_t;
typedef uint sum_t;
INLINE item_t load(const job* j, size_t i) { return j->values[i]; }
INLINE sum_t combine(const job* j, sum_t a, sum_t b) { return a + b; }
INLINE void finish(const job* j, sum_t total) { *j->result = total; }
)";

inline constexpr std::string_view weigh_by_predicate = R"(
INLINE sum_t weigh(const job* j, size_t i, item_t item) { return keep(j, item); }
)";

inline constexpr std::string_view weigh_by_difference = R"(
INLINE sum_t weigh(const job* j, size_t i, item_t item) {
    return i == 0 || !equal(j, j->values[i - 1], item);
}
)";

inline constexpr std::string_view compacting_store = R"(
#define DROPS 1
INLINE void store(const job* j, size_t i, item_t item, sum_t before, sum_t through) {
    if (through != (i == 0 ? 0 : before)) j->output[through - 1] = item;
    if (i == j->n - 1) *j->result = through;
}
)";

/// After a reduction has counted the elements that go first.
inline constexpr std::string_view partitioning_store = R"(
#define DROPS 0
INLINE void store(const job* j, size_t i, item_t item, sum_t before, sum_t through) {
    const bool goes_first = through != (i == 0 ? 0 : before);
    j->output[goes_first ? through - 1 : *j->result + (i - through)] = item;
}
)";

inline constexpr std::string_view reduce_by_key = R"(
// A sum counts the runs of equal keys that start in it, and has the total of the last.
typedef struct { uint starts; GAP values_t value; } sum_t;
typedef keys_t item_t;
INLINE item_t load(const job* j, size_t i) { return j->keys[i]; }
INLINE sum_t weigh(const job* j, size_t i, item_t key) {
    const sum_t one = {.starts = i == 0 || !equal(j, j->keys[i - 1], key), .value = j->values[i]};
    return one;
}
INLINE sum_t combine(const job* j, sum_t a, sum_t b) {
    const sum_t both = {.starts = a.starts + b.starts,
                        .value = b.starts != 0 ? b.value : transform(j, a.value, b.value)};
    return both;
}
INLINE void finish(const job* j, sum_t total) { *j->result = total.starts; }
INLINE void store(const job* j, size_t i, item_t key, sum_t before, sum_t through) {
    if (i == 0 || through.starts != before.starts) {
        j->output_keys[through.starts - 1] = key;
        if (i != 0) j->output[before.starts - 1] = before.value;
    }
    if (i == j->n - 1) {
        j->output[through.starts - 1] = through.value;
        *j->result = through.starts;
    }
}
)";

} // namespace clpp::detail::kernels
