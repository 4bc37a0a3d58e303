// Any bytes as a string of JSON.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/detail/base/unicode.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

/// `text` in quotes. A byte that is not UTF-8 becomes the replacement character.
inline std::string json_string(std::string_view text) {
    std::string json = "\"";
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        const std::size_t length = first_sequence(text).length;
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
