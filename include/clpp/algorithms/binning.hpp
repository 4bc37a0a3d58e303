/// @file
/// The algorithms that put elements into bins, without a sort. `<clpp/algorithms.hpp>` includes it.
#pragma once

#include <clpp/algorithms/elementwise.hpp>
#include <clpp/algorithms/expressions.hpp>
#include <clpp/algorithms/views.hpp>
#include <clpp/detail/algorithms/bin_calls.hpp>
#include <clpp/detail/algorithms/view_functions.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <string>
#include <tuple>
#include <utility>

namespace clpp {
namespace detail {

/// A range of numbers in memory that atomic operations can take.
template <class Range>
concept bin_column =
    addressable_range<Range> && scalar<value_in<Range>> && (sizeof(value_in<Range>) >= 4);

template <class Range>
inline constexpr bool is_zip_of_columns = false;
template <bin_column... Columns>
inline constexpr bool is_zip_of_columns<zip_view<Columns...>> = true;

/// A range of integers or floating-point numbers of 32 or 64 bits, or a `zip` of such ranges.
template <class Range>
concept bin_range = bin_column<Range> || is_zip_of_columns<Range>;

} // namespace detail

/// The algorithms of `algorithms` that put elements into bins, which must not overlap the inputs.
template <class Target>
class binning_algorithms {
public:
    /// Sets `counts[i]` to the number of values whose bin is `i`. Those of no such bin are left
    /// out.
    ///
    /// @param values Any range.
    /// @param counts One `cl_uint` for each bin.
    /// @param bin_of Gives an element's bin, whose fraction is dropped. By default, the element.
    template <detail::input_range Values, detail::addressable_range Counts,
              class BinOf = std::identity>
        requires std::same_as<detail::value_in<Counts>, cl_uint>
    void histogram(const Values& values, const Counts& counts, BinOf bin_of = {}) const {
        using namespace detail;
        constexpr const char* name = "clpp::algorithms::histogram";
        const auto from = view_of(values);
        const auto bins = view_of(counts);
        const auto bin_or_none = [&](const auto& element) {
            auto bin = call_recording(bin_of, element);
            if constexpr (integer_value<decltype(bin)>) {
                return bin;
            } else { // To convert a number that no integer can hold would be undefined.
                return select(bin >= constant(0) && bin < constant(0x1p32F), bin, constant(-1));
            }
        };
        const auto record = [&] {
            record_reading<entry<cl_uint>>("read_element", from, [&](const auto& element) {
                return std::pair{bin_or_none(element), constant(1U)};
            });
            std::plus<> combine;
            record_bins(name, bins, combine);
            record_function<void, cl_ulong>(
                "clear_0", [&](const view_index& bin) { bins.store(bin, zero<cl_uint>()); },
                bins.size());
        };
        run_binning({engine_access::of(*this), name, from.size(), record}, bins.size());
    }

    /// Combines each of the values into what `bins[indices[i]]` holds: a group-by, or a weighted
    /// histogram. An index outside the bins is reported as for `lookup`.
    ///
    /// The values are taken in any order. So a sum of floats may vary in its last bits from run to
    /// run, unless no addition rounds, as with small whole numbers. All else is repeatable.
    ///
    /// @param indices Integers.
    /// @param values As many. They are converted to the type of the bins first.
    /// @param bins Integers or floating-point numbers of 32 or 64 bits, or a `views::zip` of such
    ///     ranges, for which the values are tuples.
    /// @param combine Gives `a + b`, `min(a, b)` or `max(a, b)`. For tuples, each member may have
    ///     another of these, but must not depend on the other members.
    /// @throws argument_error for any other `combine`.
    /// @throws unsupported_error for 64 bits on a device without cl_khr_int64_base_atomics.
    ///
    /// @code{.cpp}
    /// namespace views = clpp::views;
    /// const auto shops = clpp::make_buffer(ctx, {1, 0, 1});
    /// const auto prices = clpp::make_buffer(ctx, {2.5F, 1.0F, 4.0F});
    /// const auto sales = q.filled(2, 0U);
    /// const auto revenues = q.filled(2, 0.0F);
    /// clpp::algorithms{q}.reduce_by_index(shops, views::zip(views::repeat(1, 3), prices),
    ///                                     views::zip(sales, revenues)); // 1, 2 and 1.0, 6.5
    /// @endcode
    template <detail::index_range Indices, detail::input_range Values, detail::bin_range Bins,
              class Combine = std::plus<>>
    void reduce_by_index(const Indices& indices, const Values& values, const Bins& bins,
                         Combine combine = {}) const {
        using namespace detail;
        const std::size_t size = bins.size();
        reduce_into(indices, values, view_of(bins), combine, [&](const auto& index) {
            // A bad index gives 0 here, and so becomes -1, which is no bin.
            const auto one = constant(cl_ulong{1});
            return record_checked(index, size, [&](const view_index& bin) { return bin + one; }) -
                   one;
        });
    }

    /// The same, but the value of an index outside the bins is dropped.
    template <detail::index_range Indices, detail::input_range Values, detail::bin_range Bins,
              class Combine = std::plus<>>
    void reduce_by_index(const Indices& indices, const Values& values, const Bins& bins,
                         skip_outside_t /*skip*/, Combine combine = {}) const {
        reduce_into(indices, values, detail::view_of(bins), combine, std::identity{});
    }

private:
    /// A bin, and what goes into it.
    template <class Term>
    using entry = std::pair<cl_long, Term>;

    template <class Indices, class Values, class Bins, class Combine, class Check>
    void reduce_into(const Indices& indices, const Values& values, const Bins& bins,
                     Combine& combine, const Check& check) const {
        using namespace detail;
        constexpr const char* name = "clpp::algorithms::reduce_by_index";
        const auto places = view_of(indices);
        const auto from = view_of(values);
        const std::size_t size = require_equal_sizes(name, "the range of values", from.size(),
                                                     "the range of indices", places.size());
        const auto read = [&](const view_index& index) {
            const auto value = from.load(index);
            return std::pair{check(places.load(index)), value};
        };
        const auto record = [&] {
            record_function<entry<value_in<Bins>>, cl_ulong>("read_element", read, size);
            record_bins(name, bins, combine);
        };
        run_binning({engine_access::of(*this), name, size, record}, bins.size());
    }

    template <class Bins, class Combine>
    static void record_bins(const char* name, const Bins& bins, Combine& combine) {
        using namespace detail;
        using term = value_in<Bins>;
        record_binary<term, term>("combine", combine);
        record_function<cl_long, entry<term>>("bin_of", [](const auto& one) { return one.first; });
        if constexpr (is_tuple<term>) {
            [&]<std::size_t... Index>(std::index_sequence<Index...>) {
                (record_column<term>(name, Index, std::get<Index>(bins.bases()),
                                     [](const auto& row) { return std::get<Index>(row); }),
                 ...);
            }(std::make_index_sequence<std::tuple_size_v<term>>{});
        } else {
            record_column<term>(name, 0, bins, std::identity{});
        }
    }

    template <class Term, class Column>
    static void record_column(const char* name, std::size_t index, const Column& column,
                              const auto& member) {
        using namespace detail;
        using number = value_in<Column>;
        const operation what = atomic_for(index, name);
        record_function<number, entry<Term>>("term_" + std::to_string(index),
                                             [&](const auto& one) { return member(one.second); });
        record_function<void, cl_ulong, number>(
            "add_" + std::to_string(index),
            [&](const view_index& bin, const auto& total) {
                column.access(bin, [&](const auto& place) { place.write(what, total); });
            },
            column.size());
    }
};

} // namespace clpp
