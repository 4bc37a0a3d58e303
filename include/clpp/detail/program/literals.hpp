// Numbers as literals of OpenCL C: exact, and the same in every locale.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>

namespace clpp::detail {

template <class T>
concept number =
    integer<T> || std::same_as<T, bool> || std::same_as<T, float> || std::same_as<T, double>;

// An integer has a suffix only if its value needs one, so that `float ## N` works.
CLPP_DETAIL_COLD std::string signed_literal(std::int64_t value);
CLPP_DETAIL_COLD std::string unsigned_literal(std::uint64_t value);

// In hexadecimal.
CLPP_DETAIL_COLD std::string real_literal(float value);
CLPP_DETAIL_COLD std::string real_literal(double value);

template <number Number>
std::string literal(Number value) {
    if constexpr (std::floating_point<Number>) {
        return real_literal(value);
    } else if constexpr (std::is_signed_v<Number>) {
        return signed_literal(value);
    } else {
        return unsigned_literal(value);
    }
}

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_PROGRAMS)
#include <clpp/detail/program/literals.ipp>
#endif
