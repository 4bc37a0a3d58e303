/// @file
/// What C++ types are called in OpenCL C, for kernels that are written over a type.
#pragma once

#include <clpp/vec.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <string_view>
#include <type_traits>

namespace clpp {
namespace detail {

/// Stands for the name of a type that has none, so that asking is no error and using it is.
template <class T>
struct specialize_type_name_for {
    constexpr operator std::string_view() const noexcept { // NOLINT(*-explicit-*)
        static_assert(!std::is_same_v<T, T>,
                      "this type has no name in OpenCL C. Give it one: template <> inline "
                      "constexpr std::string_view clpp::type_name<my_type> = \"my_type\";");
        return {};
    }
};

template <scalar T>
constexpr std::string_view name_of_scalar() noexcept {
    if constexpr (std::integral<T>) {
        std::string_view name = sizeof(T) == 1   ? "uchar"
                                : sizeof(T) == 2 ? "ushort"
                                : sizeof(T) == 4 ? "uint"
                                                 : "ulong";
        name.remove_prefix(std::is_signed_v<T> || std::same_as<T, char> ? 1 : 0);
        return name;
    } else {
        return sizeof(T) == 2 ? "half" : sizeof(T) == 4 ? "float" : "double";
    }
}

/// Ends in a NUL, as the names of scalars do.
template <scalar T, std::size_t N>
inline constexpr auto name_of_vector = [] {
    std::array<char, sizeof "double16"> name{};
    std::size_t end = 0;
    for (const char letter : name_of_scalar<T>()) {
        name[end++] = letter;
    }
    if (N >= 10) {
        name[end++] = '1';
    }
    name[end] = static_cast<char>('0' + (N % 10));
    return name;
}();

} // namespace detail

/// The name of `T` in OpenCL C, as a `std::string_view`: "uint" for `std::uint32_t`, "float4" for
/// `clpp::float4` and `cl_float4`. Specialize it for a type of your own.
///
/// @code{.cpp}
/// const std::string text = "kernel void twice(global " +
///                          std::string{clpp::type_name<clpp::float4>} + "* v) { *v *= 2; }";
/// @endcode
template <class T>
inline constexpr auto type_name = detail::specialize_type_name_for<T>{};

/// OpenCL C that defines the type which `type_name<T>` names, and needs nothing before it. It is
/// empty unless you specialize it. Where the definitions of several types are joined, one that
/// they share appears twice, so give each an include guard.
template <class T>
inline constexpr std::string_view type_definition{};

namespace detail {

/// Whether `type_name<T>` is known.
template <class T>
concept has_type_name = !std::same_as<decltype(type_name<std::remove_const_t<T>>),
                                      const specialize_type_name_for<std::remove_const_t<T>>>;

} // namespace detail

/// @cond
template <class T>
inline constexpr auto type_name<const T> = type_name<T>;

template <class T>
inline constexpr std::string_view type_definition<const T> = type_definition<T>;

template <detail::scalar T>
    requires(!std::is_const_v<T>)
inline constexpr std::string_view type_name<T> = detail::name_of_scalar<T>();

template <class T, std::size_t N>
inline constexpr std::string_view type_name<vec<T, N>> = detail::name_of_vector<T, N>.data();

template <detail::opencl_vector T>
    requires(!std::is_const_v<T>)
inline constexpr std::string_view type_name<T> =
    type_name<vec<detail::lane_of<T>, std::extent_v<decltype(T::s)>>>;
/// @endcond

} // namespace clpp
