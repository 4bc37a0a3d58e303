#include "json.hpp"

#include <array>
#include <cstddef>

namespace clpp_info::json {
namespace {

/// The length of the UTF-8 sequence that starts `text`, or 0 if it is not a valid one.
std::size_t sequence_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || text.size() < length) {
        return 0;
    }
    unsigned code = lead & (0x7FU >> length);
    for (const char c : text.substr(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(c);
        if ((byte & 0xC0U) != 0x80) {
            return 0;
        }
        code = code << 6U | (byte & 0x3FU);
    }
    constexpr std::array<unsigned, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= smallest.at(length) && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

std::string enclose(char open, const strings& items, char close) {
    return open + (items.empty() ? "" : " " + join(items, ", ")) + ' ' + close;
}

} // namespace

std::string quote(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string quoted = "\"";
    while (!text.empty()) {
        const std::size_t length = sequence_length(text);
        const auto first = static_cast<unsigned char>(text[0]);
        if (length == 0) {
            quoted += "\\ufffd";
        } else if (first < 0x20) {
            quoted.append("\\u00").append({digits[first / 16U], digits[first % 16U]});
        } else {
            quoted.append(first == '"' || first == '\\' ? "\\" : "").append(text.substr(0, length));
        }
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return quoted + '"';
}

std::string quote_each(const strings& texts) {
    strings quoted;
    for (const std::string& text : texts) {
        quoted.push_back(quote(text));
    }
    return "[ " + join(quoted, ", ") + " ]";
}

std::string member(std::string_view key, std::string_view value) {
    return quote(key).append(" : ").append(value);
}

std::string object(const strings& members) { return enclose('{', members, '}'); }

std::string array(const strings& values) { return enclose('[', values, ']'); }

} // namespace clpp_info::json
