// Any bytes as a string of JSON.
#pragma once

#include <clpp/detail/base/text.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

/// The length of the character of two to four bytes that starts `text`, or 0 if that is not UTF-8.
constexpr std::size_t multibyte_length(std::string_view text) noexcept {
    const unsigned lead = static_cast<unsigned char>(text.front());
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
        return 0;
    }
    unsigned code = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        const unsigned byte = static_cast<unsigned char>(next);
        if ((byte & 0xC0U) != 0x80) {
            return 0;
        }
        code = code << 6U | (byte & 0x3FU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

/// `text` in quotes. A byte that is not UTF-8 becomes the replacement character.
inline std::string json_string(std::string_view text) {
    std::string json = "\"";
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        const std::size_t length = byte < 0x80 ? 1 : multibyte_length(text);
        if (length == 0) {
            json += "\\ufffd";
        } else if (byte < 0x20 || byte == '"' || byte == '\\') {
            json += "\\u00";
            append_hex(json, byte);
        } else {
            json += text.substr(0, length);
        }
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return json + '"';
}

} // namespace clpp::detail
