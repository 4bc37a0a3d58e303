/// @file
/// Views: ranges that are computed within the kernel of the algorithm that takes them.
/// `<clpp/algorithms.hpp>` includes it.
#pragma once

#include <clpp/detail/algorithms/combined_views.hpp>
#include <clpp/detail/algorithms/generated_views.hpp>
#include <clpp/detail/algorithms/reindexed_views.hpp>
#include <clpp/detail/algorithms/segmented_views.hpp>
#include <clpp/detail/algorithms/view_adaptor.hpp>

#include <concepts>
#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>

namespace clpp {

/// An output of any size that keeps nothing, alone or in a `views::zip`.
inline constexpr detail::discard_view discard{};

/// The views, which mean what those of `std::views` do.
///
/// A view has `size()` and `value_type`, keeps its memory alive, and is cheap to copy. It is an
/// output if its elements are places in memory. An adaptor is written `range | take(3)` or
/// `take(range, 3)`. Within a callable, a count or a bound may be computed from an element.
///
/// @code{.cpp}
/// const clpp::algorithms alg{q};
/// const auto xs = clpp::make_buffer(ctx, {1, 2, 3, 4});
/// const int sum = alg.reduce(xs | clpp::views::reverse | clpp::views::stride(2)); // 4 + 2
/// @endcode
namespace views {

/// The integers from `first` up to but without `last`, in the type of `first`.
///
/// @throws argument_error if `last` is below `first`, or beyond that type. Within a callable, the
///     former gives no elements.
template <detail::integer_value First, detail::integer_value Last>
[[nodiscard]] auto iota(const First& first, const Last& last) {
    using namespace detail;
    if constexpr (recorded<First> || recorded<Last>) {
        using wide = std::conditional_t<std::is_signed_v<number_type<First>> ||
                                            std::is_signed_v<number_type<Last>>,
                                        cl_long, cl_ulong>;
        const auto begin = recorded_as<wide>(first);
        return iota_view{first, view_index{(max)(begin, recorded_as<wide>(last))} - begin};
    } else {
        if (std::cmp_less(+last, +first) ||
            (std::cmp_greater(+last, +first) &&
             std::cmp_greater(+last - 1, +(std::numeric_limits<First>::max)()))) {
            fail<argument_error>(CL_INVALID_VALUE, "clpp::views::iota",
                                 {"there is no counting from ", +first, " up to ", +last,
                                  " in the type of the former, ", type_name<First>});
        }
        return iota_view{first,
                         as_size(static_cast<cl_ulong>(last) - static_cast<cl_ulong>(first))};
    }
}

/// `size` times the same `value`, which may be a tuple.
template <class Value, detail::integer_value Size>
[[nodiscard]] auto repeat(const Value& value, const Size& size) {
    return detail::repeat_view{value, detail::as_size(size)};
}

/// A `std::tuple` of the ranges' elements at each index. As an output, it takes a tuple or a pair.
///
/// @throws argument_error if the sizes differ.
template <detail::device_range First, detail::device_range... Rest>
[[nodiscard]] auto zip(const First& first, const Rest&... rest) {
    return detail::zip_view<detail::view_type<First>, detail::view_type<Rest>...>{
        detail::view_of(first), detail::view_of(rest)...};
}

/// `transform(f)` has what `f` makes of each element. If `f` is a pointer to a member of structs
/// in memory, the view is an output too.
inline constexpr detail::view_adaptor transform{
    [](const auto& base, const auto& f) { return detail::transformed(base, f); }};

/// What `f` makes of the ranges' elements at each index, which it gets as one argument each.
template <class Callable, detail::input_range First, detail::input_range... Rest>
[[nodiscard]] auto zip_transform(Callable f, const First& first, const Rest&... rest) {
    return transform(views::zip(first, rest...), detail::spreading<Callable>{std::move(f)});
}

/// A tuple for each way to take one element of each range. The last range varies fastest.
///
/// @throws argument_error if there are more than an algorithm takes.
template <detail::input_range First, detail::input_range... Rest>
[[nodiscard]] auto cartesian_product(const First& first, const Rest&... rest) {
    return detail::product_view<detail::view_type<First>, detail::view_type<Rest>...>{
        detail::view_of(first), detail::view_of(rest)...};
}

/// A tuple of each element's index, a `cl_uint`, and the element.
inline constexpr detail::view_closure enumerate{
    [](const auto& base) { return views::zip(detail::index_view{base.size()}, base); }};

/// A tuple of each element but the last, and the one after it.
inline constexpr detail::view_closure pairwise{[](const auto& base) {
    const auto later = detail::drop_view(base, std::size_t{1});
    return views::zip(detail::take_view(base, later.size()), later);
}};

/// The elements from the last to the first.
inline constexpr detail::view_closure reverse{[](const auto& base) {
    return detail::reindexed_view{base, detail::reversing<decltype(base.size())>{base.size()}};
}};

/// `take(n)` has the first `n` elements, or all if there are fewer.
inline constexpr detail::view_adaptor take{
    [](const auto& base, const detail::integer_value auto& n) {
        return detail::take_view(base, detail::as_size(n));
    }};

/// `drop(n)` has all but those.
inline constexpr detail::view_adaptor drop{
    [](const auto& base, const detail::integer_value auto& n) {
        return detail::drop_view(base, detail::as_size(n));
    }};

/// `stride(n)` has the elements at 0, `n`, `2 * n` and so on. An `n` of 0 throws `argument_error`.
inline constexpr detail::view_adaptor stride{
    [](const auto& base, const detail::integer_value auto& n) {
        auto step = detail::as_step(n, "clpp::views::stride");
        auto size = detail::steps_over(base.size(), step);
        return detail::reindexed_view{base,
                                      detail::striding<decltype(step), decltype(size)>{step, size}};
    }};

/// `permute(indices)` has the element at each of the indices. One outside the range is reported as
/// for `lookup`. As an output, it should have no index twice.
inline constexpr detail::view_adaptor permute{
    []<detail::index_range Indices>(const auto& base, const Indices& indices) {
        using map = detail::permuting<detail::view_type<Indices>, decltype(base.size())>;
        return detail::reindexed_view{base, map{detail::view_of(indices), base.size()}};
    }};

/// `chunk(n)` has a view of each `n` elements in a row, of which the last may be shorter. A
/// callable can `fold` such a view, or `lookup` in it. An `n` of 0 throws `argument_error`.
inline constexpr detail::view_adaptor chunk{
    [](const auto& base, const detail::integer_value auto& n) {
        return detail::chunk_view{base, detail::as_step(n, "clpp::views::chunk")};
    }};

/// `segments(offsets)` likewise has a view from each offset up to the next, so `n + 1` offsets give
/// `n` segments. An offset that is out of order or out of range is reported as a bad index.
inline constexpr detail::view_adaptor segments{
    [](const auto& base, const detail::index_range auto& offsets) {
        return detail::segments_view{base, detail::view_of(offsets)};
    }};

} // namespace views
} // namespace clpp
