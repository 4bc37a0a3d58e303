// Small tools for text.
#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace clpp_info {

using strings = std::vector<std::string>;

/// Values start in this column.
inline constexpr std::size_t value_column = 50;

inline std::string join(const strings& items, std::string_view separator) {
    std::string text;
    for (const std::string& item : items) {
        text.append(&item == items.data() ? "" : separator).append(item);
    }
    return text;
}

inline std::string pad_right(std::string text, std::size_t width) {
    return text.append(text.size() < width ? width - text.size() : 0, ' ');
}

inline std::string pad_left(std::string text, std::size_t width) {
    return text.insert(0, text.size() < width ? width - text.size() : 0, ' ');
}

/// A label and its value, which keep two spaces between them however long the label is.
inline std::string columns(std::string_view label, std::string_view value) {
    return pad_right(std::string{label}, value_column - 2).append("  ").append(value);
}

/// "0x" and lower-case digits, but "0" for zero.
inline std::string hex(unsigned long long number) {
    std::array<char, 24> text{};
    std::snprintf(text.data(), text.size(), "%#llx", number);
    return text.data();
}

inline void print_line(std::string_view text = "") {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fputc('\n', stdout);
}

} // namespace clpp_info
