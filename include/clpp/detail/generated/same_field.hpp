// Whether a field of the user's own struct can stand for one of the kernel's.
#pragma once

#include <clpp/detail/types/data_type.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>

namespace clpp::detail {

/// What is left of a type without its arrays.
template <class T>
struct innermost : std::remove_cv<T> {};

template <class T, std::size_t N>
struct innermost<T[N]> : innermost<T> {}; // NOLINT(*-avoid-c-arrays)

template <class T, std::size_t N>
struct innermost<std::array<T, N>> : innermost<T> {};

/// The numbers may be grouped in another way, as `float[4]` is for `float4`. Of a class that clpp
/// does not know, such as another library's vector, only the size can be compared.
template <class Own, class T>
consteval bool is_same_field() {
    using element = typename innermost<Own>::type;
    if constexpr (!std::is_trivially_copyable_v<element> || std::is_pointer_v<element> ||
                  std::same_as<element, bool>) {
        return false;
    } else {
        data_type own = data_type_of<element>();
        data_type wanted = data_type_of<typename innermost<T>::type>();
        // The fourth lane of a lone vector of three is only padding.
        const bool omits_padding =
            !std::is_array_v<T> && wanted.lanes == 3 && sizeof(Own) == 3 * wanted.scalar_size;
        own.lanes = wanted.lanes = 1;
        return (sizeof(Own) == sizeof(T) || omits_padding) &&
               (own.kind == number_kind::none || same_numbers(own, wanted) ||
                (wanted.kind == number_kind::any_integer && same_numbers(wanted, own)));
    }
}

} // namespace clpp::detail
