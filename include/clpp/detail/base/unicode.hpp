// UTF-8, one code point at a time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

inline constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_scalar_value(char32_t code) noexcept {
    return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

/// A character, and the number of its bytes in UTF-8.
struct utf8_sequence {
    char32_t code = 0;
    std::size_t length = 0; ///< 0 if the bytes are not UTF-8.
};

/// The sequence that starts a text that is not empty.
constexpr utf8_sequence first_sequence(std::string_view text) noexcept {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return {lead, 1};
    }
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC0 || lead > 0xF4 || text.size() < length) {
        return {};
    }
    char32_t code = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        const auto next = static_cast<unsigned char>(text[i]);
        if ((next & 0xC0U) != 0x80) {
            return {};
        }
        code = code << 6U | (next & 0x3FU);
    }
    const char32_t smallest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    return code >= smallest && is_scalar_value(code) ? utf8_sequence{code, length}
                                                     : utf8_sequence{};
}

/// Removes the first code point of a text that is not empty. A byte that starts no valid sequence
/// is taken as Latin-1.
constexpr char32_t take_code_point(std::string_view& text) noexcept {
    const auto [code, length] = first_sequence(text);
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(length != 0 ? length : 1);
    return length != 0 ? code : lead;
}

constexpr bool is_utf8(std::string_view text) noexcept {
    for (std::size_t length = 1; length != 0 && !text.empty(); text.remove_prefix(length)) {
        length = first_sequence(text).length;
    }
    return text.empty();
}

inline void append_utf8(std::string& out, char32_t code) {
    if (code < 0x80) {
        out += static_cast<char>(code);
        return;
    }
    unsigned more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    out += static_cast<char>(0xFF80U >> more | code >> (6 * more));
    while (more-- != 0) {
        out += static_cast<char>(0x80U | (code >> (6 * more) & 0x3FU));
    }
}

/// `text` with every byte that is not UTF-8 taken as Latin-1.
inline std::string as_utf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        append_utf8(valid, take_code_point(text));
    }
    return valid;
}

/// UTF-16 or UTF-32, in units of `width` bytes, as UTF-8.
inline std::string wide_to_utf8(std::string_view bytes, std::size_t width, bool big_endian) {
    const auto first_unit = [&] {
        char32_t unit = 0;
        for (std::size_t i = 0; i < width && width <= bytes.size(); ++i) {
            unit = unit << 8U | static_cast<unsigned char>(bytes[big_endian ? i : width - 1 - i]);
        }
        return unit;
    };
    std::string text;
    while (bytes.size() >= width) {
        char32_t code = first_unit();
        bytes.remove_prefix(width);
        if (code >> 10U == 0xD800U >> 10U && first_unit() >> 10U == 0xDC00U >> 10U) {
            code = 0x10000 + ((code & 0x3FFU) << 10U | (first_unit() & 0x3FFU));
            bytes.remove_prefix(width);
        }
        append_utf8(text, is_scalar_value(code) ? code : replacement_character);
    }
    return text;
}

} // namespace clpp::detail
