/// @file
/// Sorts, and searches in what is sorted. `<clpp/algorithms.hpp>` includes it.
#pragma once

#include <clpp/detail/algorithms/map_calls.hpp>
#include <clpp/detail/algorithms/sort_calls.hpp>
#include <clpp/detail/algorithms/view_functions.hpp>

#include <functional>

namespace clpp {

/// The sorts and searches of `algorithms`.
template <class Target>
class sorting_algorithms {
public:
    /// Sorts, and keeps equal keys in their order.
    ///
    /// @param keys Any output, a `zip` too.
    /// @param compare A strict weak order. One of the form `f(a) < f(b)` or `f(a) > f(b)`, where
    ///     `f` gives a number or a tuple of numbers, sorts by digits. That is many times as fast,
    ///     and NaNs go last either way. Whatever any other answers, no key is lost; if it is no
    ///     such order, theirs is unspecified.
    /// @param projection Gives what is compared: a callable, or a pointer to a member.
    ///
    /// @code{.cpp}
    /// struct body { float speed, mass; };
    /// const auto bodies = clpp::make_buffer(ctx, {body{1, 5}, body{2, 3}});
    /// clpp::algorithms{q}.sort(bodies, {}, &body::mass);
    /// @endcode
    template <detail::output_range Keys, class Compare = std::less<>,
              class Projection = std::identity>
    void sort(const Keys& keys, Compare compare = {}, Projection projection = {}) const {
        const auto sorted = detail::view_of(keys);
        detail::run_sort({detail::engine_access::of(*this), "clpp::algorithms::sort", sorted.size(),
                          [&] { record_keys(sorted, compare, projection); }});
    }

    /// The same, and moves each of the `values` along with its key.
    template <detail::output_range Keys, detail::output_range Values, class Compare = std::less<>,
              class Projection = std::identity>
    void sort_by_key(const Keys& keys, const Values& values, Compare compare = {},
                     Projection projection = {}) const {
        using namespace detail;
        constexpr const char* name = "clpp::algorithms::sort_by_key";
        const auto sorted = view_of(keys);
        const auto carried = view_of(values);
        const auto record = [&] {
            record_keys(sorted, compare, projection);
            record_reading<host_type<value_in<Values>>>("read_value", carried);
            record_writing<host_type<value_in<Values>>>("write_value", carried);
        };
        run_sort({engine_access::of(*this), name,
                  require_equal_sizes(name, "the range of values", carried.size(),
                                      "the range of keys", sorted.size()),
                  record});
    }

    /// For each of the `values`, writes the index of the first element of `sorted` whose projection
    /// is not before it. NaNs are ordered as by `sort`. The output may be `values` itself.
    template <detail::input_range Sorted, detail::input_range Values, detail::output_range Output,
              class Compare = std::less<>, class Projection = std::identity>
        requires detail::index_range<Output> &&
                 (sizeof(detail::value_in<Output>) >= sizeof(cl_uint))
    void lower_bound(const Sorted& sorted, const Values& values, const Output& output,
                     Compare compare = {}, Projection projection = {}) const {
        using namespace detail;
        constexpr const char* name = "clpp::algorithms::lower_bound";
        using key = projected_type<Projection, Sorted>;
        using value = host_type<value_in<Values>>;
        const auto table = view_of(sorted);
        const auto from = view_of(values);
        const auto to = view_of(output);
        const auto record = [&] {
            record_reading<key>("read_sorted", table, projection);
            record_reading<value>("read_element", from);
            record_writing<cl_uint>("write_element", to);
            record_function<bool, key, value>("precedes", [&](const auto& a, const auto& b) {
                return call_recording(compare, a, b);
            });
        };
        run_lower_bound(
            {engine_access::of(*this), name,
             require_equal_sizes(name, "the range of values", from.size(), "the output", to.size()),
             record},
            table.size());
    }

private:
    template <class Keys, class Compare, class Projection>
    static void record_keys(const Keys& keys, Compare& compare, Projection& projection) {
        using key = detail::host_type<typename Keys::value_type>;
        detail::record_reading<key>("read_element", keys);
        detail::record_writing<key>("write_element", keys);
        detail::record_binary<bool, key>("precedes", detail::projected(compare, projection));
    }
};

} // namespace clpp
