#include "json.hpp"

#include <clpp/detail/base/unicode.hpp>

#include <cstddef>

namespace clpp_info::json {
namespace {

std::string enclose(char open, const strings& items, char close) {
    return open + (items.empty() ? "" : " " + join(items, ", ")) + ' ' + close;
}

} // namespace

std::string quote(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string quoted = "\"";
    while (!text.empty()) {
        const std::size_t length = clpp::detail::first_sequence(text).length;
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
