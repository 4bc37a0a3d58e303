#pragma once

#include <clpp/detail/base/text.hpp>

#include <charconv>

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

CLPP_DETAIL_BODY std::string hex_digits(std::uint64_t number, std::size_t width) {
    std::string digits(16, '0');
    const char* const end = std::to_chars(digits.data(), digits.data() + 16, number, 16).ptr;
    const auto size = static_cast<std::size_t>(end - digits.data());
    return digits.erase(size).insert(0, size < width ? width - size : 0, '0');
}

CLPP_DETAIL_BODY bool take_number(std::string_view& text, unsigned& number) noexcept {
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return failure == std::errc{};
}

CLPP_DETAIL_BODY void skip_blanks(std::string_view& text) noexcept {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
}

CLPP_DETAIL_BODY bool ends_in_backslash(std::string_view line) noexcept {
    return line.substr(0, line.find_last_not_of(" \t\v\f\r") + 1).ends_with('\\');
}

CLPP_DETAIL_BODY std::string_view take_name(std::string_view& text) noexcept {
    skip_blanks(text);
    std::size_t size = 0;
    while (size < text.size() && is_name_character(text[size])) {
        ++size;
    }
    const std::string_view name{text.data(), size};
    text.remove_prefix(size);
    skip_blanks(text);
    return name;
}

} // namespace clpp::detail
