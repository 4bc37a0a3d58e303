#pragma once

#include <clpp/detail/program/literals.hpp>

#include <bit>

namespace clpp::detail {

CLPP_DETAIL_BODY std::string signed_literal(std::int64_t value) {
    if (value == INT32_MIN || value == INT64_MIN) { // Without its sign, it would overflow its type.
        return concat({"(", value + 1, "-1)"});
    }
    return value < 0 ? concat({"(", value, ")"}) : concat({value});
}

CLPP_DETAIL_BODY std::string unsigned_literal(std::uint64_t value) {
    return concat({value, value > INT64_MAX ? "UL" : ""});
}

/// The literal for the bits of a `float` or a `double`. Its exact spelling is in the keys of cached
/// programs, so std::to_chars cannot replace this.
inline std::string hexadecimal_literal(std::uint64_t bits, bool is_float) {
    const unsigned fraction_bits = is_float ? 23 : 52;
    const int bias = is_float ? 127 : 1023;
    const int exponent = static_cast<int>(bits >> fraction_bits) & (2 * bias + 1);
    std::uint64_t fraction = bits << (64 - fraction_bits);
    const char* const sign = bits >> (is_float ? 31U : 63U) != 0 ? "-" : "";
    if (exponent == 2 * bias + 1) {
        return concat(
            {"(", sign, is_float ? "" : "(double)", fraction != 0 ? "NAN" : "INFINITY", ")"});
    }
    std::string digits = exponent == 0 ? "0x0." : "0x1.";
    do {
        digits += "0123456789abcdef"[fraction >> 60U];
    } while ((fraction <<= 4U) != 0);
    return concat(
        {"(", sign, digits, "p", (exponent == 0 ? 1 : exponent) - bias, is_float ? "f)" : ")"});
}

CLPP_DETAIL_BODY std::string real_literal(float value) {
    return hexadecimal_literal(std::bit_cast<std::uint32_t>(value), true);
}

CLPP_DETAIL_BODY std::string real_literal(double value) {
    return hexadecimal_literal(std::bit_cast<std::uint64_t>(value), false);
}

} // namespace clpp::detail
