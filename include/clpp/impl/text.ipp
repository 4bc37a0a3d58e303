#pragma once

#include <clpp/detail/base/text.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

CLPP_DETAIL_BODY void piece::append_to(std::string& out) const {
    switch (kind_) {
    case kind::text:
        out.append(text_, static_cast<std::size_t>(value_));
        break;
    case kind::c_string:
        out += text_;
        break;
    case kind::signed_number:
        out += std::to_string(static_cast<long long>(value_));
        break;
    case kind::unsigned_number:
        out += std::to_string(value_);
        break;
    }
}

CLPP_DETAIL_BODY void append(std::string& out, pieces parts) {
    for (const piece& part : parts) {
        part.append_to(out);
    }
}

CLPP_DETAIL_BODY std::string concat(pieces parts) {
    std::string out;
    append(out, parts);
    return out;
}

CLPP_DETAIL_BODY std::vector<std::string> split(std::string_view list, char separator) {
    std::vector<std::string> items;
    while (!list.empty()) {
        if (const std::string_view item = take_until(list, separator); !item.empty()) {
            items.emplace_back(item);
        }
    }
    return items;
}

CLPP_DETAIL_BODY std::string lowercase(std::string_view text) {
    std::string lower{text};
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return lower;
}

CLPP_DETAIL_BODY void append_hex(std::string& out, unsigned char byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    out += digits[byte / 16];
    out += digits[byte % 16];
}

} // namespace clpp::detail
