// Types that can be copied as bytes, but whose bytes are an address on the host, or hide the value
// among others. A kernel could do nothing with them.
#pragma once

#include <clpp/detail/base/host_range.hpp>

#include <concepts>
#include <initializer_list>
#include <type_traits>

namespace clpp::detail {

/// `std::reference_wrapper`, as `std::ref` and `std::cref` give it.
template <class T>
concept wrapped_reference = !std::same_as<std::unwrap_reference_t<T>, T>;

template <class T>
inline constexpr bool is_initializer_list = false;

template <class T>
inline constexpr bool is_initializer_list<std::initializer_list<T>> = true;

template <class T>
concept pointer_like = std::is_pointer_v<T> || std::is_member_pointer_v<T> ||
                       requires(const T& iterator) { *iterator; };

template <class T>
concept view_like =
    std::ranges::borrowed_range<T> || std::ranges::enable_view<T> || is_initializer_list<T>;

/// `std::atomic_ref`, a wrapped reference or an array of them, or a struct or lambda that has a
/// reference as a member.
template <class T>
concept reference_like =
    wrapped_reference<T> || requires { T::required_alignment; } ||
    (std::ranges::range<T> && wrapped_reference<std::ranges::range_value_t<T>>) ||
    (!std::is_copy_assignable_v<T> && !std::is_standard_layout_v<T>);

template <class T>
concept variant_like = requires(const T& value) { value.valueless_by_exception(); };

template <class T>
concept only_for_the_host = pointer_like<T> || view_like<T> || reference_like<T> || variant_like<T>;

} // namespace clpp::detail
