// From a file as an editor saved it to the text that every driver takes.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/detail/base/unicode.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

/// UTF-8 without byte order marks, every line ended by LF.
inline std::string clean_text(std::string_view text) {
    constexpr char32_t byte_order_mark = 0xFEFF;
    if (text.ends_with('\x1A')) { // DOS marks the end of a file so.
        text.remove_suffix(1);
    }
    std::string clean;
    clean.reserve(text.size() + 1);
    while (!text.empty()) {
        const char* const start = text.data();
        const char* plain = start;
        for (const char* const end = start + text.size();
             plain != end && *plain != '\r' && static_cast<unsigned char>(*plain) < 0x80;) {
            ++plain;
        }
        clean.append(start, static_cast<std::size_t>(plain - start));
        text.remove_prefix(static_cast<std::size_t>(plain - start));
        // CR CR LF is what a second conversion to CRLF leaves.
        if (take_prefix(text, "\r\r\n") || take_prefix(text, "\r\n") || take_prefix(text, "\r")) {
            clean += '\n';
        } else if (!text.empty()) {
            // Joined files have marks in the middle too.
            const char32_t code = take_code_point(text);
            if (code != byte_order_mark || (!clean.empty() && clean.back() != '\n')) {
                append_utf8(clean, code);
            }
        }
    }
    if (!clean.empty() && clean.back() != '\n') {
        clean += '\n';
    }
    // A backslash at the very end must not join the last line to the first of another file.
    const std::string_view filled{clean.data(),
                                  clean.find_last_not_of(" \t\v\f", clean.size() - 2) + 1};
    if (filled.ends_with('\\') || filled.ends_with("?\?/")) {
        clean += '\n';
    }
    return clean;
}

/// Whether a compiler would read other lines in `bytes` than in their `clean_text`. It copes with
/// CRLF and with a UTF-8 mark at the start.
inline bool needs_cleaning(std::string_view bytes) noexcept {
    constexpr auto none = std::string_view::npos;
    return bytes.find('\0') != none || bytes.find("\r\r\n") != none ||
           bytes.find("\xEF\xBB\xBF", 1) != none || bytes.ends_with('\x1A');
}

/// Replaces the bytes of a file by its `clean_text`. Returns why it cannot, or else nothing.
inline std::string decode(std::string& bytes) {
    const std::string_view all = bytes;
    // Without a mark, UTF-16 shows in the NUL that is half of an ASCII character.
    const bool unmarked = all.size() >= 2 && all.size() % 2 == 0 &&
                          (all[0] == '\0') != (all[1] == '\0') &&
                          (all.ends_with('\0') || all[all.size() - 2] == '\0');
    if (all.starts_with({"\xFF\xFE\0\0", 4}) || all.starts_with({"\0\0\xFE\xFF", 4})) {
        bytes = wide_to_utf8(all, 4, all[0] == '\0');
    } else if (all.starts_with("\xFF\xFE") || all.starts_with("\xFE\xFF") || unmarked) {
        if (all.size() % 2 != 0) {
            return "it is UTF-16 that ends in half a character";
        }
        bytes = wide_to_utf8(all, 2, all[0] == '\xFE' || all[0] == '\0');
    }
    if (bytes.find('\0') != std::string::npos) {
        return "it is a binary file, not text";
    }
    bytes = clean_text(bytes);
    return {};
}

/// Text for between the quotes of a directive. It has no escapes: see
/// quirk::line_marker_keeps_escapes.
inline std::string quotable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const char32_t code = take_code_point(text);
        const bool begins_trigraph = code == '?' && text.starts_with('?');
        append_utf8(safe, code == '\\'                    ? U'/'
                          : code == '"'                   ? U'\''
                          : code < ' ' || begins_trigraph ? U'_'
                                                          : code);
    }
    return safe;
}

} // namespace clpp::detail
