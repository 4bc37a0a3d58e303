/// @file
/// The algorithms that give a value.
#pragma once

#include <clpp/detail/algorithms/callables.hpp>
#include <clpp/detail/algorithms/device_range.hpp>
#include <clpp/detail/algorithms/sum_calls.hpp>
#include <clpp/function.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

namespace clpp {
namespace detail {

/// A range whose elements are those of `Other`.
template <class Range, class Other>
concept output_for = writable_buffer<Range> && same_in_kernels<value_in<Range>, value_in<Other>>;

/// Makes a NaN lose against every other value, so that it is least only among NaNs.
template <class T, class Precedes>
void record_precedence(tape& code, Precedes precedes) {
    detail::record<bool, T, T>(code, "precedes", [&](auto& a, auto& b) {
        if constexpr (scalar<device_value<T>> && !std::integral<device_value<T>>) {
            return !(isnan)(a) && ((isnan)(b) || precedes(a, b));
        } else {
            return precedes(a, b);
        }
    });
}

} // namespace detail

/// The algorithms that give a value. On `algorithms` itself they wait for it and return it, with a
/// count or an index as a `std::size_t`. After `into`, they return nothing and do not wait.
template <class Target>
class reductions {
public:
    /// The sum of the elements, or `T{}` if there are none.
    ///
    /// @code{.cpp}
    /// const clpp::algorithms alg{q};
    /// const float total = alg.reduce(clpp::make_buffer(ctx, std::vector{1.5F, 2.5F}));
    /// @endcode
    template <detail::readable_buffer Range>
    auto reduce(const Range& values) const {
        return reduce(values, detail::value_in<Range>{});
    }

    /// `initial` and the elements, combined in their order.
    ///
    /// @param values A buffer or a part of one.
    /// @param initial Its type is that of the result and of all sums: each element is converted to
    ///     it first.
    /// @param combine Must be associative. It need not be commutative, nor have an identity.
    /// @throws argument_error if the range is an empty handle, or of another context.
    template <detail::readable_buffer Range, buffer_element T, class Combine = std::plus<>>
    auto reduce(const Range& values, const T& initial, Combine combine = {}) const {
        return reduce_as("clpp::algorithms::reduce", initial, combine, std::identity{}, values);
    }

    /// As `reduce`, of `transform(element)`, which gets the element in its own type.
    ///
    /// @code{.cpp}
    /// const clpp::algorithms alg{q};
    /// const auto xs = clpp::make_buffer(ctx, std::vector{3.0F, 4.0F});
    /// const auto square = [](auto x) { return x * x; };
    /// const float norm2 = alg.transform_reduce(xs, 0.0F, std::plus{}, square);
    /// @endcode
    template <detail::readable_buffer Range, buffer_element T, class Combine, class Transform>
    auto transform_reduce(const Range& values, const T& initial, Combine combine,
                          const Transform& transform) const {
        return reduce_as("clpp::algorithms::transform_reduce", initial, combine, transform, values);
    }

    /// As `reduce`, of `transform(a, b)` for two ranges of one size. By default, their dot product.
    template <detail::readable_buffer First, detail::readable_buffer Second, buffer_element T,
              class Combine = std::plus<>, class Transform = std::multiplies<>>
    auto transform_reduce(const First& first, const Second& second, const T& initial,
                          Combine combine = {}, const Transform& transform = {}) const {
        return reduce_as("clpp::algorithms::transform_reduce", initial, combine, transform, first,
                         second);
    }

    /// The number of elements for which `predicate` holds.
    template <detail::readable_buffer Range, class Predicate>
    auto count_if(const Range& values, Predicate predicate) const {
        detail::tape code;
        detail::record<cl_uint, detail::value_in<Range>>(code, "transform", [&](auto& element) {
            return detail::stand_in_for<bool>(code,
                                              detail::call_recording(predicate, code, element));
        });
        detail::record<cl_uint, cl_uint, cl_uint>(code, "combine", std::plus{});
        const cl_uint none = 0;
        detail::record_value(code, "initial", none);
        return target().count([&](detail::engine& shared, const detail::result_place& result) {
            detail::run_reduce(shared, "clpp::algorithms::count_if", code,
                               std::array{detail::range_to_compute(values)}, &none, result);
        });
    }

    /// The index of the first least element. NaNs are passed over, unless there is nothing else.
    /// For no elements it is 0, their size.
    template <detail::readable_buffer Range, class Compare = std::less<>>
    auto min_element(const Range& values, Compare compare = {}) const {
        detail::tape code;
        detail::record_precedence<detail::value_in<Range>>(
            code, [&](auto& a, auto& b) { return detail::call_recording(compare, code, a, b); });
        return find_first_least("clpp::algorithms::min_element", code,
                                detail::range_to_compute(values));
    }

    /// Likewise, the index of the first greatest element.
    template <detail::readable_buffer Range, class Compare = std::less<>>
    auto max_element(const Range& values, Compare compare = {}) const {
        detail::tape code;
        detail::record_precedence<detail::value_in<Range>>(
            code, [&](auto& a, auto& b) { return detail::call_recording(compare, code, b, a); });
        return find_first_least("clpp::algorithms::max_element", code,
                                detail::range_to_compute(values));
    }

    /// Copies the elements for which `predicate` holds, in their order, and gives their number.
    ///
    /// @param values A buffer or a part of one.
    /// @param output Another. If it is smaller, the elements are counted first; after `into`, which
    ///     cannot wait for that, it must not be.
    /// @param predicate Takes an element.
    /// @throws argument_error if the two overlap, or the elements do not fit.
    ///
    /// @code{.cpp}
    /// const clpp::algorithms alg{q};
    /// const auto ids = clpp::make_buffer(ctx, std::vector{1U, 2U, 3U});
    /// const clpp::buffer<cl_uint> odd{ctx, ids.size()};
    /// const std::size_t kept = alg.copy_if(ids, odd, [](auto id) { return id % 2U == 1U; });
    /// @endcode
    template <detail::readable_buffer Range, detail::output_for<Range> Output, class Predicate>
    auto copy_if(const Range& values, const Output& output, const Predicate& predicate) const {
        detail::tape code;
        detail::record<bool, detail::value_in<Range>>(code, "keep", predicate);
        const detail::device_range from = detail::range_to_compute(values);
        return target().count([&](detail::engine& shared, const detail::result_place& result) {
            detail::run_copy_if(shared, code, from, {detail::bytes_of(output), from.type}, result);
        });
    }

    /// Moves the elements for which `predicate` holds to the front, and gives their number. Both
    /// groups keep their order.
    template <detail::writable_buffer Range, class Predicate>
    auto stable_partition(const Range& values, const Predicate& predicate) const {
        detail::tape code;
        detail::record<bool, detail::value_in<Range>>(code, "keep", predicate);
        return target().count([&](detail::engine& shared, const detail::result_place& result) {
            detail::run_partition(shared, code, detail::range_to_compute(values), result);
        });
    }

    /// Moves the first of each run of equal elements to the front, and gives their number. `equal`
    /// must be an equivalence.
    template <detail::writable_buffer Range, class Equal = std::equal_to<>>
    auto unique(const Range& values, Equal equal = {}) const {
        detail::tape code;
        detail::record<bool, detail::value_in<Range>, detail::value_in<Range>>(code, "equal",
                                                                               equal);
        return target().count([&](detail::engine& shared, const detail::result_place& result) {
            detail::run_unique(shared, code, detail::range_to_compute(values), result);
        });
    }

    /// For each run of equal keys, writes its first key and its values combined. Gives the number
    /// of runs. The outputs are sized as for `copy_if`.
    template <detail::readable_buffer Keys, detail::readable_buffer Values,
              detail::output_for<Keys> OutputKeys, detail::output_for<Values> Output,
              class Equal = std::equal_to<>, class Combine = std::plus<>>
    auto reduce_by_key(const Keys& keys, const Values& values, const OutputKeys& output_keys,
                       const Output& output, Equal equal = {}, Combine combine = {}) const {
        detail::tape code;
        detail::record<bool, detail::value_in<Keys>, detail::value_in<Keys>>(code, "equal", equal);
        detail::record<detail::value_in<Values>, detail::value_in<Values>,
                       detail::value_in<Values>>(code, "transform", combine);
        const detail::device_range from_keys = detail::range_to_compute(keys);
        const detail::device_range from = detail::range_to_compute(values);
        return target().count([&](detail::engine& shared, const detail::result_place& result) {
            detail::run_reduce_by_key(shared, code, from_keys, from,
                                      {detail::bytes_of(output_keys), from_keys.type},
                                      {detail::bytes_of(output), from.type}, result);
        });
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }

    template <class T, class Combine, class Transform, class... Ranges>
    auto reduce_as(const char* name, const T& initial, Combine& combine, const Transform& transform,
                   const Ranges&... inputs) const {
        static_assert(!std::is_empty_v<T>, "the initial value goes before the callables, as in "
                                           "reduce(values, 0.0F, std::plus{})");
        detail::tape code;
        if constexpr (!std::is_empty_v<T>) {
            detail::record<T, detail::value_in<Ranges>...>(code, "transform", transform);
            detail::record<T, T, T>(code, "combine", combine);
            detail::record_value(code, "initial", initial);
        }
        return target().give(initial, [&](detail::engine& shared,
                                          const detail::result_place& result) {
            detail::run_reduce(shared, name, code, std::array{detail::range_to_compute(inputs)...},
                               &initial, result);
        });
    }

    auto find_first_least(const char* name, const detail::tape& code,
                          const detail::device_range& values) const {
        return target().count([&](detail::engine& shared, const detail::result_place& result) {
            detail::run_find_first_least(shared, name, code, values, result);
        });
    }
};

namespace detail {

/// What `algorithms::into` returns.
template <writable_buffer Range>
class [[nodiscard]] result_writer : public reductions<result_writer<Range>> {
public:
    result_writer(std::shared_ptr<engine> shared, Range result) noexcept
        : engine_{std::move(shared)}, result_{std::move(result)} {}

private:
    friend reductions<result_writer>;

    template <class Result, class Run>
    void give(const Result& /*like*/, const Run& run) const {
        static_assert(same_in_kernels<value_in<Range>, Result>,
                      "the range given to `into` must have elements of the result's type: that of "
                      "the initial value, or cl_uint for a count or an index");
        const device_range place = range_to_compute(result_);
        run(*engine_, result_place{place.type, nullptr, &place});
    }

    template <class Run>
    void count(const Run& run) const {
        give(cl_uint{}, run);
    }

    std::shared_ptr<engine> engine_;
    Range result_;
};

} // namespace detail
} // namespace clpp
