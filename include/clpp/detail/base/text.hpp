// Functions to build messages, and to parse the texts that drivers and users give.
#pragma once

#include <clpp/detail/base/attributes.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace clpp::detail {

template <class T>
concept integer = std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char>;

/// A part of a message: borrowed text, or an integer. A check lists its pieces, and one function
/// joins them, so a check that can fail adds next to no code to its caller.
class piece {
public:
    // NOLINTBEGIN(*-explicit-*): pieces are written as a braced list of plain values.
    constexpr piece(std::string_view text) noexcept
        : kind_{kind::text}, text_{text.data()}, value_{text.size()} {}
    constexpr piece(const char* text) noexcept : kind_{kind::c_string}, text_{text} {}
    piece(const std::string& text) noexcept : piece{std::string_view{text}} {}

    template <integer Int>
    constexpr piece(Int number) noexcept
        : kind_{std::is_signed_v<Int> ? kind::signed_number : kind::unsigned_number},
          value_{static_cast<unsigned long long>(number)} {}
    // NOLINTEND(*-explicit-*)

    CLPP_DETAIL_COLD void append_to(std::string& out) const;

private:
    enum class kind : std::uint8_t { text, c_string, signed_number, unsigned_number };

    kind kind_;
    const char* text_ = nullptr;
    unsigned long long value_ = 0; ///< The number, or the length of the text.
};

using pieces = std::initializer_list<piece>;

CLPP_DETAIL_COLD void append(std::string& out, pieces parts);
CLPP_DETAIL_COLD std::string concat(pieces parts);

/// The items of a list, without the empty ones.
CLPP_DETAIL_COLD std::vector<std::string> split(std::string_view list, char separator);

/// ASCII lower case, whatever the locale.
CLPP_DETAIL_COLD std::string lowercase(std::string_view text);

/// `number` in lower-case hexadecimal, padded with zeros to at least `width` digits.
CLPP_DETAIL_COLD std::string hex_digits(std::uint64_t number, std::size_t width = 1);

/// Removes the leading digits and stores their value. Returns false if there is no number.
bool take_number(std::string_view& text, unsigned& number) noexcept;

/// Removes and returns the text before the first `separator`, which is dropped.
constexpr std::string_view take_until(std::string_view& text, char separator) noexcept {
    const std::size_t end = text.find(separator);
    const std::string_view item{text.data(), end == std::string_view::npos ? text.size() : end};
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    return item;
}

/// Whether `word` is one of the space-separated words of `list`.
constexpr bool has_word(std::string_view list, std::string_view word) noexcept {
    while (!list.empty()) {
        if (take_until(list, ' ') == word) {
            return !word.empty();
        }
    }
    return false;
}

constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }

/// Whether an identifier of C may have it.
constexpr bool is_name_character(char c) noexcept {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_';
}

constexpr bool is_ascii(char c) noexcept { return static_cast<unsigned char>(c) < 0x80; }

inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF"; ///< The byte order mark.
inline constexpr std::string_view blanks = " \t\v\f";

constexpr bool is_blank(char c) noexcept { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }

void skip_blanks(std::string_view& text) noexcept;

/// Whether a compiler would join the next line to `line`.
bool ends_in_backslash(std::string_view line) noexcept;

/// Removes and returns an identifier or a number, and drops the blanks around it.
std::string_view take_name(std::string_view& text) noexcept;

/// Removes `prefix` if the text starts with it.
constexpr bool take_prefix(std::string_view& text, std::string_view prefix) noexcept {
    if (!text.starts_with(prefix)) {
        return false;
    }
    text.remove_prefix(prefix.size());
    return true;
}

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/text.ipp>
#endif
