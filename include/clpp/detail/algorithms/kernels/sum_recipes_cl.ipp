// What each reduction or scan adds up, and what it does with the sums. A recipe gives
//  - `sum_t weigh(j, i, element)`, what an element adds, and `combine`, which is associative;
//  - `finish(j, total)`, for a reduction;
//  - `store(j, i, before, through)`, for a scan, with the sums without and with the element. For
//    the first element, `before` means nothing.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

/// Where a result goes that the host waits for. Otherwise `deliver` is a recorded function.
inline constexpr std::string_view deliver_to_host = R"(
INLINE void deliver(const job* j, result_t value) { *j->result = value; }
)";

/// For the algorithms whose elements are what they add up.
inline constexpr std::string_view plain_weights = R"(
typedef read_element_t sum_t;
INLINE sum_t weigh(const job* j, size_t i, read_element_t element) { return element; }
#define extend combine
)";

inline constexpr std::string_view reduce = R"(
INLINE void finish(const job* j, sum_t total) { deliver(j, combine(j, initial(j), total)); }
)";

inline constexpr std::string_view find_first_least = R"(
typedef make_pair_t sum_t; // An index and its element.
INLINE sum_t weigh(const job* j, size_t i, read_element_t element) { return make_pair(j, (uint)i, element); }
INLINE sum_t no_sum(const job* j) { return weigh(j, 0, read_element(j, 0)); }
#define MAY_CHANGE(j, sum, element) precedes(j, element, second_of(j, sum))
INLINE sum_t extend(const job* j, sum_t a, sum_t b) { return precedes(j, second_of(j, b), second_of(j, a)) ? b : a; }
INLINE sum_t combine(const job* j, sum_t a, sum_t b) {
    const bool is_in_order = first_of(j, a) < first_of(j, b);
    return extend(j, is_in_order ? a : b, is_in_order ? b : a);
}
INLINE void finish(const job* j, sum_t least) { deliver(j, first_of(j, least)); }
)";

inline constexpr std::string_view inclusive_scan = R"(
INLINE void finish(const job* j, sum_t total) {}
INLINE void store(const job* j, size_t i, sum_t before, sum_t through) { write_element(j, i, through); }
)";

inline constexpr std::string_view exclusive_scan = R"(
INLINE void finish(const job* j, sum_t total) {}
INLINE void store(const job* j, size_t i, sum_t before, sum_t through) {
    write_element(j, i, i == 0 ? initial(j) : combine(j, initial(j), before));
}
)";

/// The two ways to choose elements. These are macros so that the first does not load `previous`.
inline constexpr std::string_view by_predicate = R"(
#define IS_CHOSEN(j, is_first, previous, element) keep(j, element)
)";
inline constexpr std::string_view by_difference = R"(
#define IS_CHOSEN(j, is_first, previous, element) ((is_first) || !equal(j, previous, element))
)";

/// Needs `count_sums`. The sum before an element that is chosen is its new place.
inline constexpr std::string_view selection = R"(
INLINE sum_t weigh(const job* j, size_t i, read_element_t element) {
    return IS_CHOSEN(j, i == 0, read_element(j, i - 1), element);
}
INLINE void finish(const job* j, sum_t total) { deliver(j, total); }
)";

/// The kernels of by_key_cl.ipp weigh and store by themselves.
inline constexpr std::string_view reduce_by_key = R"(
typedef make_pair_t sum_t; // The number of runs of equal keys that start in it, and the total of the last.
INLINE sum_t combine(const job* j, sum_t a, sum_t b) {
    return make_pair(j, first_of(j, a) + first_of(j, b),
                     first_of(j, b) != 0 ? second_of(j, b) : combine_values(j, second_of(j, a), second_of(j, b)));
}
INLINE void finish(const job* j, sum_t total) { deliver(j, first_of(j, total)); }
)";

} // namespace clpp::detail::kernels
