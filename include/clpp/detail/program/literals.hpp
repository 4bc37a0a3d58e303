// Values as text that survives every driver's splitting of build options.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/detail/source/scanner.hpp>
#include <clpp/error.hpp>

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace clpp::detail {

inline constexpr const char* define_call = "clpp::build_options::define";

template <class T>
concept number =
    integer<T> || std::same_as<T, bool> || std::same_as<T, float> || std::same_as<T, double>;

inline std::string literal(std::same_as<bool> auto value) { return value ? "1" : "0"; }

/// Without a suffix where the value needs none, so that `float ## N` works.
template <integer Int>
std::string literal(Int value) {
    if constexpr (std::is_signed_v<Int>) {
        if (value < 0) {
            // The smallest int and long have no literal.
            const std::int64_t wide = value; // NOLINT(*-signed-char-misuse)
            return wide == INT32_MIN || wide == INT64_MIN ? concat({"(", wide + 1, "-1)"})
                                                          : concat({"(", wide, ")"});
        }
    }
    return concat({value, static_cast<std::uint64_t>(value) > INT64_MAX ? "UL" : ""});
}

/// In hexadecimal, straight from the bits: exact, and the same in every locale.
template <std::floating_point Real>
std::string literal(Real value) {
    constexpr bool is_float = std::same_as<Real, float>;
    constexpr unsigned fraction_bits = is_float ? 23 : 52;
    constexpr int bias = is_float ? 127 : 1023;
    const std::uint64_t bits =
        std::bit_cast<std::conditional_t<is_float, std::uint32_t, std::uint64_t>>(value);
    const int exponent = static_cast<int>(bits >> fraction_bits) & (2 * bias + 1);
    std::uint64_t fraction = bits << (64 - fraction_bits);
    const char* const sign = bits >> (8 * sizeof value - 1) != 0 ? "-" : "";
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

/// `text` without blanks. Drivers disagree about quotes, but all take a comment for a space.
CLPP_DETAIL_COLD inline std::string one_word(std::string_view name, std::string_view text) {
    const auto refuse = [&, whole = text](const char* what) {
        fail<argument_error>(CL_INVALID_BUILD_OPTIONS, define_call,
                             {"the value of ", name, ", ", whole, ", has ", what,
                              ", which not every driver passes on; define it in the source"});
    };
    std::string word;
    for (skip_blanks(text); !text.empty();) {
        const char c = text.front();
        text.remove_prefix(1);
        const bool blank_follows = !text.empty() && is_blank(text.front());
        skip_blanks(text);
        if (c == '"' || c == '\'' || c == '\\') {
            refuse("a quote or a backslash");
        }
        if (c < ' ' || c > '~') {
            refuse("a line break or another character that is not printable ASCII");
        }
        if (c == '/' && (text.starts_with('/') || text.starts_with('*'))) {
            refuse("a slash before a slash or a star");
        }
        word += c;
        if (blank_follows && !text.empty() && c != '/') { // That would begin a line comment.
            word += "/**/";
        }
    }
    return word;
}

CLPP_DETAIL_COLD inline void require_macro_name(std::string_view name) {
    std::string_view rest = name;
    if (name.empty() || is_digit(name.front()) || take_name(rest) != name) {
        fail<argument_error>(CL_INVALID_BUILD_OPTIONS, define_call,
                             {"\"", name, "\" is not an identifier"});
    }
}

} // namespace clpp::detail
