/// @file
/// The algorithms that give a value. `<clpp/algorithms.hpp>` includes it.
#pragma once

#include <clpp/algorithms/views.hpp>
#include <clpp/detail/algorithms/results.hpp>
#include <clpp/detail/algorithms/sum_calls.hpp>
#include <clpp/detail/algorithms/sum_types.hpp>
#include <clpp/detail/algorithms/view_functions.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

namespace clpp {

/// The algorithms that give a value. On `algorithms` itself they wait for it and return it, with a
/// count or an index as a `std::size_t`. After `into`, they return nothing and do not wait.
///
/// A sum has the common type of its initial value and its terms. If `into` names wider integers or
/// floats, it has that width.
template <class Target>
class reductions {
public:
    /// The sum of the elements, or zero if there are none. Integers of under 32 bits are summed in
    /// 64, and halves as floats.
    ///
    /// @code{.cpp}
    /// const clpp::algorithms alg{q};
    /// const float total = alg.reduce(clpp::make_buffer(ctx, std::vector{1.5F, 2.5F}));
    /// @endcode
    template <detail::input_range Range>
    auto reduce(const Range& values) const {
        using element = detail::value_in<Range>;
        std::plus<> combine;
        return reduce_as<element>(reduce_name, detail::view_of(values),
                                  typename detail::roomy_sum<element>::type{}, combine);
    }

    /// `initial` and the elements, combined in their order.
    ///
    /// @param values Any range.
    /// @param initial A number, a vector, a struct or a tuple.
    /// @param combine Must be associative. It need not be commutative, nor have an identity.
    /// @throws argument_error if the range is an empty handle, or of another context.
    template <detail::input_range Range, class T, class Combine = std::plus<>>
    auto reduce(const Range& values, const T& initial, Combine combine = {}) const {
        return reduce_as<void>(reduce_name, detail::view_of(values), initial, combine);
    }

    /// As `reduce`, of `transform(element)`, which gets the element in its own type.
    ///
    /// @code{.cpp}
    /// const clpp::algorithms alg{q};
    /// const auto xs = clpp::make_buffer(ctx, std::vector{3.0F, 4.0F});
    /// const auto square = [](auto x) { return x * x; };
    /// const float norm2 = alg.transform_reduce(xs, 0.0F, std::plus{}, square);
    /// @endcode
    template <detail::input_range Range, class T, class Combine, class Transform>
        requires(!detail::device_range<T>)
    auto transform_reduce(const Range& values, const T& initial, Combine combine,
                          Transform transform) const {
        const auto call = [&](const auto& x) { return detail::call_recording(transform, x); };
        return reduce_as<void>(transform_name, views::transform(values, call), initial, combine);
    }

    /// As `reduce`, of `transform(a, b)` for two ranges of one size. By default, their dot product,
    /// whose factors take the type of the sum before they are multiplied.
    template <detail::input_range First, detail::input_range Second, class T,
              class Combine = std::plus<>, class Transform = std::multiplies<>>
    auto transform_reduce(const First& first, const Second& second, const T& initial,
                          Combine combine = {}, Transform transform = {}) const {
        using namespace detail;
        require_equal_sizes(transform_name, "the second input", view_of(second).size(), "the first",
                            view_of(first).size());
        const auto call = [&]<class A, class B>(const A& a, const B& b) {
            if constexpr (std::same_as<Transform, std::multiplies<>> && computable<A> &&
                          computable<B> && computable<T>) {
                using sum = sum_for<T, decltype(a * b)>;
                return recorded_as<sum>(a) * recorded_as<sum>(b);
            } else {
                return call_recording(transform, a, b);
            }
        };
        return reduce_as<void>(transform_name, views::zip_transform(call, first, second), initial,
                               combine);
    }

    /// The number of elements for whose projection `predicate` holds.
    template <detail::input_range Range, class Predicate, class Projection = std::identity>
    auto count_if(const Range& values, Predicate predicate, Projection projection = {}) const {
        using namespace detail;
        const auto from = view_of(values);
        const auto record = [&] {
            record_reading<cl_uint>("read_element", from, [&](const auto& element) {
                return recorded_as<bool>(projected(predicate, projection)(element));
            });
            record_binary<cl_uint, cl_uint>("combine", std::plus{});
        };
        return count("clpp::algorithms::count_if", from.size(), record, run_reduce);
    }

    /// The index of the first element with the least projection. NaNs are passed over, unless there
    /// is nothing else. For no elements it is 0, their size.
    template <detail::input_range Range, class Compare = std::less<>,
              class Projection = std::identity>
    auto min_element(const Range& values, Compare compare = {}, Projection projection = {}) const {
        return find_first_least(
            "clpp::algorithms::min_element", values, projection,
            [&](const auto& a, const auto& b) { return detail::call_recording(compare, a, b); });
    }

    /// Likewise, with the greatest.
    template <detail::input_range Range, class Compare = std::less<>,
              class Projection = std::identity>
    auto max_element(const Range& values, Compare compare = {}, Projection projection = {}) const {
        return find_first_least(
            "clpp::algorithms::max_element", values, projection,
            [&](const auto& a, const auto& b) { return detail::call_recording(compare, b, a); });
    }

    /// Copies the elements for which `predicate` holds, in their order, and gives their number.
    ///
    /// @param values Any range.
    /// @param output If it is smaller, the elements are counted first; after `into`, which cannot
    ///     wait for that, it must not be.
    /// @param predicate Takes the projection of an element.
    /// @param projection A callable, or a pointer to a member.
    /// @throws argument_error if the two ranges overlap, or the elements do not fit.
    ///
    /// @code{.cpp}
    /// const clpp::algorithms alg{q};
    /// const auto ids = clpp::make_buffer(ctx, std::vector{1U, 2U, 3U});
    /// const clpp::buffer<cl_uint> odd{ctx, ids.size()};
    /// const std::size_t kept = alg.copy_if(ids, odd, [](auto id) { return id % 2U == 1U; });
    /// @endcode
    template <detail::input_range Range, detail::output_range Output, class Predicate,
              class Projection = std::identity>
    auto copy_if(const Range& values, const Output& output, Predicate predicate,
                 Projection projection = {}) const {
        using namespace detail;
        const auto from = view_of(values);
        const auto to = view_of(output);
        const auto record = [&] {
            record_moving(from, to);
            record_function<bool, stored_type<Range>>("keep", projected(predicate, projection));
        };
        return count(
            "clpp::algorithms::copy_if", from.size(), record,
            [&](const auto& asked, const auto& result) { run_copy_if(asked, to.size(), result); });
    }

    /// Moves the elements for whose projection `predicate` holds to the front, and gives their
    /// number. Both groups keep their order.
    template <detail::output_range Range, class Predicate, class Projection = std::identity>
    auto stable_partition(const Range& values, Predicate predicate,
                          Projection projection = {}) const {
        using namespace detail;
        const auto all = view_of(values);
        const auto record = [&] {
            record_moving(all, all);
            record_function<bool, stored_type<Range>>("keep", projected(predicate, projection));
        };
        return count("clpp::algorithms::stable_partition", all.size(), record,
                     run_selection_in_place);
    }

    /// Moves the first of each run of elements with equal projections to the front, and gives their
    /// number. `equal` must be an equivalence.
    template <detail::output_range Range, class Equal = std::equal_to<>,
              class Projection = std::identity>
    auto unique(const Range& values, Equal equal = {}, Projection projection = {}) const {
        using namespace detail;
        const auto all = view_of(values);
        const auto record = [&] {
            record_moving(all, all);
            record_binary<bool, stored_type<Range>>("equal", projected(equal, projection));
        };
        return count("clpp::algorithms::unique", all.size(), record, run_selection_in_place);
    }

    /// For each run of equal keys, writes its first key and its values combined. Gives the number
    /// of runs. The outputs are sized as for `copy_if`. The sums have the type of the values, or if
    /// the output's integers or floats are wider, that width.
    template <detail::input_range Keys, detail::input_range Values, detail::output_range OutputKeys,
              detail::output_range Output, class Equal = std::equal_to<>,
              class Combine = std::plus<>>
    auto reduce_by_key(const Keys& keys, const Values& values, const OutputKeys& output_keys,
                       const Output& output, Equal equal = {}, Combine combine = {}) const {
        using namespace detail;
        constexpr const char* name = "clpp::algorithms::reduce_by_key";
        using sum = typename widened_by<stored_type<Values>, value_in<Output>>::type;
        const auto from_keys = view_of(keys);
        const auto from = view_of(values);
        const auto to_keys = view_of(output_keys);
        const auto to = view_of(output);
        const auto record = [&] {
            record_moving(from_keys, to_keys);
            record_binary<bool, stored_type<Keys>>("equal", equal);
            record_reading<sum>("read_value", from);
            record_writing<sum>("write_value", to);
            record_binary<sum, sum>("combine_values", combine);
        };
        return count(name,
                     require_equal_sizes(name, "the range of values", from.size(),
                                         "the range of keys", from_keys.size()),
                     record, [&](const auto& asked, const auto& result) {
                         run_reduce_by_key(asked, smaller(to_keys.size(), to.size()), result);
                     });
    }

private:
    static constexpr const char* reduce_name = "clpp::algorithms::reduce";
    static constexpr const char* transform_name = "clpp::algorithms::transform_reduce";

    template <class Range>
    using stored_type = detail::host_type<detail::value_in<Range>>;

    template <class T, class Term>
    using sum_for = typename detail::widened_by<detail::sum_type<T, Term>,
                                                detail::result_element<Target>>::type;

    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }

    template <class From, class To>
    static void record_moving(const From& from, const To& to) {
        detail::record_reading<stored_type<From>>("read_element", from);
        detail::record_writing<stored_type<From>>("write_element", to);
    }

    /// `into` may name a range of the type `Narrow`, although the sum is wider.
    template <class Narrow, class View, class T, class Combine>
    auto reduce_as(const char* name, const View& terms, const T& initial, Combine& combine) const {
        using namespace detail;
        if constexpr (std::is_empty_v<T>) {
            static_assert(sizeof(T) == 0, "the initial value goes before the callables, as in "
                                          "reduce(values, 0.0F, std::plus{})");
        } else {
            using sum = sum_for<T, typename View::value_type>;
            const auto first = static_cast<sum>(initial);
            const auto record = [&] {
                record_reading<host_type<sum>>("read_element", terms);
                record_binary<host_type<sum>, host_type<sum>>("combine", combine);
                record_initial(first);
            };
            return give<Narrow>(target(), {engine_access::of(*this), name, terms.size(), record},
                                first, run_reduce);
        }
    }

    template <class Record, class Run>
    auto count(const char* name, std::size_t size, const Record& record, const Run& run) const {
        using namespace detail;
        const auto with_initial = [&] {
            record();
            record_function<cl_uint>("initial", zero<cl_uint>);
        };
        const call_description asked{engine_access::of(*this), name, size, with_initial};
        if constexpr (std::is_void_v<result_element<Target>>) {
            return std::size_t{give<void>(target(), asked, cl_uint{}, run)};
        } else {
            give<void>(target(), asked, cl_uint{}, run);
        }
    }

    template <class Range, class Projection, class Precedes>
    auto find_first_least(const char* name, const Range& values, Projection& projection,
                          const Precedes& precedes) const {
        using namespace detail;
        using key = projected_type<Projection, Range>;
        const auto from = view_of(values);
        const auto record = [&] {
            record_reading<key>("read_element", from, projection);
            record_binary<bool, key>("precedes", [&](const auto& a, const auto& b) {
                // A NaN loses against every other value, whatever the comparison.
                if constexpr (scalar<key> && !std::integral<key>) {
                    return !(isnan)(a) && ((isnan)(b) || precedes(a, b));
                } else {
                    return precedes(a, b);
                }
            });
        };
        return count(name, from.size(), record, run_find_first_least);
    }
};

namespace detail {

/// What `algorithms::into` returns.
template <view Result>
class [[nodiscard]] result_writer : public reductions<result_writer<Result>> {
public:
    result_writer(std::shared_ptr<engine> shared, Result result) noexcept
        : engine_{std::move(shared)}, result_{std::move(result)} {}

    [[nodiscard]] const Result& result() const noexcept { return result_; }

private:
    friend engine_access;

    std::shared_ptr<engine> engine_;
    Result result_;
};

} // namespace detail
} // namespace clpp
