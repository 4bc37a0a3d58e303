// For output formats that must be valid UTF-8, whatever bytes the user's text has.
#pragma once

#include <clpp/detail/base/text.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

struct utf8_sequence {
    char32_t code = 0;
    std::size_t length = 0; ///< In bytes. It is 0 if the bytes are not UTF-8.
};

/// The first character of a text that is not empty.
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
    const bool is_valid = code >= smallest && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return is_valid ? utf8_sequence{code, length} : utf8_sequence{};
}

/// `text` as a JSON string. A byte that is not UTF-8 becomes the replacement character.
inline std::string json_string(std::string_view text) {
    std::string json = "\"";
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        const std::size_t length = first_sequence(text).length;
        if (length == 0) {
            json += "\\ufffd";
        } else if (byte < 0x20) {
            append(json, {"\\u", hex_digits(byte, 4)});
        } else {
            append(json, {byte == '"' || byte == '\\' ? "\\" : "", text.substr(0, length)});
        }
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return json + '"';
}

} // namespace clpp::detail
