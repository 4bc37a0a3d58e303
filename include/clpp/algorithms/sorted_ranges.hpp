/// @file
/// Binary searches and merges. `<clpp/algorithms.hpp>` includes it.
#pragma once

#include <clpp/detail/algorithms/search_calls.hpp>
#include <clpp/detail/algorithms/two_ranges.hpp>
#include <clpp/detail/algorithms/view_functions.hpp>

#include <functional>
#include <type_traits>

namespace clpp {
namespace detail {

/// An output that can hold any index.
template <class Range>
concept index_output =
    output_range<Range> && index_range<Range> && (sizeof(value_in<Range>) >= sizeof(cl_uint));

} // namespace detail

/// The algorithms of `algorithms` for ranges that are sorted, with NaNs where `sort` puts them. If
/// a range is not, the output is unspecified, and nothing outside it is touched.
template <class Target>
class sorted_range_algorithms {
public:
    /// For each of the `values`, writes the index of the first element of `sorted` whose projection
    /// is not before it. The output has integers of at least 32 bits, and may be `values` itself.
    template <detail::input_range Sorted, detail::input_range Values, detail::index_output Output,
              class Compare = std::less<>, class Projection = std::identity>
    void lower_bound(const Sorted& sorted, const Values& values, const Output& output,
                     Compare compare = {}, Projection projection = {}) const {
        find_bounds<false>("clpp::algorithms::lower_bound", sorted, values, output, compare,
                           projection);
    }

    /// Likewise, of the first whose projection is behind it.
    template <detail::input_range Sorted, detail::input_range Values, detail::index_output Output,
              class Compare = std::less<>, class Projection = std::identity>
    void upper_bound(const Sorted& sorted, const Values& values, const Output& output,
                     Compare compare = {}, Projection projection = {}) const {
        find_bounds<true>("clpp::algorithms::upper_bound", sorted, values, output, compare,
                          projection);
    }

    /// Sets the output to the elements of both ranges, in order. Of equal ones, those of `first`
    /// come first. They are compared in their common type.
    ///
    /// @throws argument_error unless the output is as large as both together, and apart from them.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<int> all{ctx, 4};
    /// const auto a = clpp::make_buffer(ctx, {1, 5});
    /// const auto b = clpp::make_buffer(ctx, {2, 3});
    /// clpp::algorithms{q}.merge(a, b, all); // 1, 2, 3, 5
    /// @endcode
    template <detail::input_range First, detail::input_range Second, detail::output_range Output,
              class Compare = std::less<>, class Projection = std::identity>
    void merge(const First& first, const Second& second, const Output& output, Compare compare = {},
               Projection projection = {}) const {
        using namespace detail;
        constexpr const char* name = "clpp::algorithms::merge";
        const two_ranges from{view_of(first), view_of(second)};
        const auto to = view_of(output);
        run_merge({engine_access::of(*this), name,
                   require_equal_sizes(name, "the output", to.size(), "the merged range",
                                       from.size(name)),
                   [&] { from.record(to, compare, projection); }});
    }

private:
    template <bool IsUpper, class Sorted, class Values, class Output, class Compare,
              class Projection>
    void find_bounds(const char* name, const Sorted& sorted, const Values& values,
                     const Output& output, Compare& compare, Projection& projection) const {
        using namespace detail;
        using key = projected_type<Projection, Sorted>;
        using value = stored_type<Values>;
        const auto table = view_of(sorted);
        const auto from = view_of(values);
        const auto to = view_of(output);
        const auto record = [&] {
            record_reading<key>("read_sorted", table, projection);
            record_reading<value>("read_element", from);
            record_writing<cl_uint>("write_element", to);
            record_function<bool, std::conditional_t<IsUpper, value, key>,
                            std::conditional_t<IsUpper, key, value>>(
                "precedes",
                [&](const auto& a, const auto& b) { return call_recording(compare, a, b); });
        };
        run_bound_search(
            {engine_access::of(*this), name,
             require_equal_sizes(name, "the range of values", from.size(), "the output", to.size()),
             record},
            table.size(), IsUpper);
    }
};

} // namespace clpp
