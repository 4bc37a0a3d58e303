// Text for messages, built without streams or <format>, which are slow to compile.
#pragma once

#include <clpp/detail/compiler.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace clpp::detail {

template <class T>
concept integer = std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char>;

/// A part of a message: borrowed text, or an integer that is printed only if the message is built.
class piece {
public:
    // NOLINTBEGIN(*-explicit-*): pieces are written as a braced list of plain values.
    constexpr piece(std::string_view text) noexcept : text_{text.data()}, value_{text.size()} {}
    constexpr piece(const char* text) noexcept : text_{text}, value_{until_nul} {}
    piece(const std::string& text) noexcept : text_{text.data()}, value_{text.size()} {}

    template <integer Int>
    constexpr piece(Int number) noexcept
        : text_{std::is_signed_v<Int> ? &signed_mark : &unsigned_mark},
          value_{static_cast<unsigned long long>(number)} {}
    // NOLINTEND(*-explicit-*)

    CLPP_DETAIL_COLD CLPP_DETAIL_OUT_OF_LINE void append_to(std::string& out) const {
        if (text_ == &signed_mark || text_ == &unsigned_mark) {
            const bool negative = text_ == &signed_mark && static_cast<long long>(value_) < 0;
            out.append(negative ? 1 : 0, '-');
            append_digits(out, negative ? 0 - value_ : value_);
        } else if (value_ == until_nul) {
            out.append(text_);
        } else {
            out.append(text_, static_cast<std::size_t>(value_));
        }
    }

private:
    // Two words and no branch at the call: every check that can fail builds a list of pieces, and
    // users pay for compiling each.
    static constexpr char signed_mark = '-';
    static constexpr char unsigned_mark = '+';
    static constexpr unsigned long long until_nul = ~0ULL;

    static void append_digits(std::string& out, unsigned long long number) {
        if (number >= 10) {
            append_digits(out, number / 10);
        }
        out += static_cast<char>('0' + number % 10);
    }

    const char* text_;
    unsigned long long value_;
};

using pieces = std::initializer_list<piece>;

CLPP_DETAIL_COLD inline void append(std::string& out, pieces parts) {
    for (const piece& part : parts) {
        part.append_to(out);
    }
}

CLPP_DETAIL_COLD inline std::string concat(pieces parts) {
    std::string out;
    append(out, parts);
    return out;
}

/// Removes and returns the text before the first `separator`, which is dropped.
constexpr std::string_view take_until(std::string_view& text, char separator) noexcept {
    const std::size_t end = text.find(separator);
    const std::string_view item{text.data(), end == std::string_view::npos ? text.size() : end};
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    return item;
}

/// The items of a list, without the empty ones.
CLPP_DETAIL_COLD inline std::vector<std::string> split(std::string_view list, char separator) {
    std::vector<std::string> items;
    while (!list.empty()) {
        if (const std::string_view item = take_until(list, separator); !item.empty()) {
            items.push_back(std::string{item}); // NOLINT(modernize-use-emplace): one instantiation
        }
    }
    return items;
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

/// Removes up to nine leading digits and stores their value. False if there is none.
constexpr bool take_number(std::string_view& text, unsigned& number) noexcept {
    std::size_t digits = 0;
    for (number = 0; digits < 9 && !text.empty() && is_digit(text.front()); ++digits) {
        number = number * 10 + static_cast<unsigned>(text.front() - '0');
        text.remove_prefix(1);
    }
    return digits > 0;
}

/// Removes `prefix` if the text starts with it.
constexpr bool take_prefix(std::string_view& text, std::string_view prefix) noexcept {
    if (!text.starts_with(prefix)) {
        return false;
    }
    text.remove_prefix(prefix.size());
    return true;
}

/// ASCII lower case, whatever the locale.
CLPP_DETAIL_COLD inline std::string lowercase(std::string_view text) {
    std::string lower{text};
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return lower;
}

/// Appends two lower-case hexadecimal digits.
inline void append_hex(std::string& out, unsigned char byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    out += digits[byte / 16];
    out += digits[byte % 16];
}

} // namespace clpp::detail
