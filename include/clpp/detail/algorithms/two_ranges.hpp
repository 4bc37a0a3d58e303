// Records the functions of merge_calls.hpp.
#pragma once

#include <clpp/detail/algorithms/merge_calls.hpp>
#include <clpp/detail/algorithms/view_functions.hpp>

#include <cstddef>

namespace clpp::detail {

/// The inputs of a merge or a set operation, whose elements are taken in their common type.
template <view First, view Second>
struct two_ranges {
    First first;
    Second second;

    [[nodiscard]] std::size_t size(const char* call) const {
        return require_countable(first.size(), call) + require_countable(second.size(), call);
    }

    template <view Output, class Compare, class Projection>
    void record(const Output& output, Compare& compare, Projection& projection) const {
        using key = common_type<value_in<First>, value_in<Second>>;
        record_reading<key>("read_first", first);
        record_reading<key>("read_second", second);
        record_size("first_size", first.size());
        record_binary<bool, key>("precedes", projected(compare, projection));
        record_writing<key>("write_element", output);
    }
};

template <view First, view Second>
two_ranges(First, Second) -> two_ranges<First, Second>;

} // namespace clpp::detail
