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
    constexpr piece(std::string_view text) noexcept : text_{text} {}
    constexpr piece(const char* text) noexcept : text_{text} {}
    piece(const std::string& text) noexcept : text_{text} {}

    template <integer Int>
    constexpr piece(Int number) noexcept
        : magnitude_{static_cast<unsigned long long>(number)}, is_number_{true} {
        if constexpr (std::is_signed_v<Int>) {
            if (number < 0) {
                text_ = "-";
                magnitude_ = 0 - magnitude_;
            }
        }
    }
    // NOLINTEND(*-explicit-*)

    CLPP_DETAIL_COLD void append_to(std::string& out) const {
        out.append(text_.data(), text_.size());
        if (is_number_) {
            out += std::to_string(magnitude_);
        }
    }

private:
    std::string_view text_;
    unsigned long long magnitude_ = 0;
    bool is_number_ = false;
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
inline std::vector<std::string> split(std::string_view list, char separator) {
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
inline std::string lowercase(std::string_view text) {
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
