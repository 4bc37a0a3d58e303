// Host memory as commands take it.
#pragma once

#include <clpp/detail/base/language.hpp>

#include <concepts>
#include <cstddef>
#include <span> // Also brings the concepts of std::ranges that are used here.
#include <type_traits>
#include <vector>

namespace clpp::detail {

template <class Range>
inline constexpr bool is_contiguous_vector = false;
template <class T, class Allocator>
inline constexpr bool is_contiguous_vector<std::vector<T, Allocator>> = !std::same_as<T, bool>;

/// Most ranges are vectors. They are recognized first, because proving an iterator contiguous is
/// slow work for a compiler, and is done again for each type of element.
template <class Range>
concept host_range = is_contiguous_vector<std::remove_cvref_t<Range>> ||
                     (std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range>);

/// The range's elements, const if they cannot be written.
template <host_range Range>
using element_of = std::remove_reference_t<std::ranges::range_reference_t<Range>>;

template <class Range, class T>
concept range_of = host_range<Range> && std::same_as<std::remove_const_t<element_of<Range>>, T>;

/// An lvalue, or a view such as `std::span`: its memory outlives the expression.
template <class Range>
concept not_a_temporary = std::ranges::borrowed_range<Range>;

template <class Range, class T>
concept writable_range_of =
    host_range<Range> && std::same_as<element_of<Range>, T> && not_a_temporary<Range>;

template <host_range Range>
std::span<element_of<Range&>> as_span(Range& range) {
    return {std::ranges::data(range), static_cast<std::size_t>(std::ranges::size(range))};
}

} // namespace clpp::detail
