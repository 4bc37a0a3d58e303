// Checks for characters that make a source mean something other than what it shows.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/error.hpp>

#include <cstddef>
#include <string_view>

namespace clpp::detail {

/// What messages call a text that has no name.
inline constexpr std::string_view unnamed_source = "<source>";

/// In Shift-JIS, GBK and Big5, the second byte of a character may equal a backslash. If such a
/// character ends a `//` comment, a compiler takes the next line for more of the comment.
CLPP_DETAIL_COLD inline void require_no_swallowed_line(std::string_view text, std::string_view name,
                                                       const char* call) {
    bool is_comment = false;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = take_until(text, '\n');
        is_comment = ends_in_backslash(line) && (is_comment || line.find("//") != line.npos);
        const std::size_t backslash = is_comment ? line.rfind('\\') : 0;
        if (backslash != 0 && !is_ascii(line[backslash - 1]) &&
            text.find_first_not_of(" \t\r") < text.find('\n')) {
            fail<argument_error>(
                CL_INVALID_VALUE, call,
                {name, ":", number, ": a // comment ends in a byte outside ASCII and a backslash,",
                 " so the compiler would drop the next line. If that is one character, as in",
                 " Shift-JIS, save the file as UTF-8; otherwise put a space before the backslash"});
        }
    }
}

/// The number of the first line with a no-break space before any `//`, or 0. Text from a web page
/// has them, and some compilers refuse them without saying what they are.
inline unsigned line_with_no_break_space(std::string_view text) noexcept {
    for (unsigned number = 1; !text.empty(); ++number) {
        if (const std::string_view line = take_until(text, '\n');
            line.find("\xC2\xA0") < line.find("//")) {
            return number;
        }
    }
    return 0;
}

} // namespace clpp::detail
