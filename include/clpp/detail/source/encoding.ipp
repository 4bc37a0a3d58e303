// Turns a file, as an editor saved it, into text that can be pasted into another file.
#pragma once

#include <clpp/detail/base/text.hpp>

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace clpp::detail {

/// `text` with every line ended by LF, and without byte order marks. Other bytes stay as they are.
inline std::string normalize_lines(std::string_view text) {
    text.remove_suffix(text.ends_with('\x1A') ? 1 : 0); // DOS ends a file with this byte.
    std::string lines;
    lines.reserve(text.size() + 1);
    std::string_view line;
    while (!text.empty()) {
        if (take_prefix(text, utf8_mark)) { // Concatenated files have marks on later lines too.
            continue;
        }
        line = text.substr(0, text.find_first_of("\r\n"));
        append(lines, {line, "\n"});
        text.remove_prefix(line.size());
        // A file that was converted to CRLF twice has CR CR LF.
        if (!take_prefix(text, "\r\r\n") && !take_prefix(text, "\r\n") && !text.empty()) {
            text.remove_prefix(1);
        }
    }
    // A backslash on the last line would join that line to the first line of the next file.
    lines += ends_in_backslash(line) ? "\n" : "";
    return lines;
}

/// Whether a compiler would misread these bytes. Compilers accept CRLF and a mark at the start.
inline bool needs_conversion(std::string_view bytes) noexcept {
    return bytes.find('\0') != bytes.npos || bytes.find("\r\r\n") != bytes.npos ||
           bytes.find(utf8_mark, 1) != bytes.npos || bytes.ends_with('\x1A');
}

/// Converts UTF-16 or UTF-32 that starts with its byte order mark.
template <std::unsigned_integral Unit>
std::string wide_to_utf8(std::string_view bytes) {
    const bool is_little_endian = bytes[0] == '\xFF';
    std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
    if (bytes.size() % sizeof(Unit) != 0) {
        throw std::range_error{"half a character"};
    }
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        Unit& unit = units[i / sizeof(Unit)];
        const std::size_t next = is_little_endian ? i ^ (sizeof(Unit) - 1) : i;
        unit = static_cast<Unit>((unit << 8U) | static_cast<unsigned char>(bytes[next]));
    }
    const std::u8string text = std::filesystem::path{units}.u8string();
    return {reinterpret_cast<const char*>(text.data()), text.size()};
}

/// Replaces the bytes of a file by normalized text. Returns why it cannot, or else nothing.
inline std::string decode(std::string& bytes) try {
    const std::string_view all = bytes;
    if (all.starts_with({"\xFF\xFE\0\0", 4}) || all.starts_with({"\0\0\xFE\xFF", 4})) {
        bytes = wide_to_utf8<char32_t>(all);
    } else if (all.starts_with("\xFF\xFE") || all.starts_with("\xFE\xFF")) {
        bytes = wide_to_utf8<char16_t>(all);
    }
    if (bytes.find('\0') != std::string::npos) {
        return "it has NUL bytes, as a binary file does; if it is text, save it as UTF-8";
    }
    bytes = normalize_lines(bytes);
    return {};
} catch (const std::runtime_error&) {
    return "it is not the UTF-16 or UTF-32 that its byte order mark names; save it as UTF-8";
}

/// `text`, made safe to put between the quotes of a directive. Special characters are replaced,
/// not escaped, because Intel's driver does not undo escapes (quirk::line_marker_keeps_escapes).
inline std::string quotable(std::string_view text) {
    std::string safe{text};
    for (std::size_t i = 0; i < safe.size(); ++i) {
        const char c = safe[i];
        const bool is_special = static_cast<unsigned char>(c) < ' ' || text.substr(i, 2) == "??";
        safe[i] = c == '\\' ? '/' : c == '"' ? '\'' : is_special ? '_' : c;
    }
    return safe;
}

} // namespace clpp::detail
