// Characters outside ASCII that make a source mean something else than it shows.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/source/scanner.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

/// In Shift-JIS, GBK and Big5, the second byte of a character may be that of a backslash. At the
/// end of a `//` comment, a compiler then takes the next line for more of the comment.
///
/// Returns the number of the first such line, or 0.
inline std::size_t find_swallowing_comment(std::string_view text) {
    bool is_possible = false;
    for (std::size_t at = text.find('\\', 1); at != std::string_view::npos && !is_possible;
         at = text.find('\\', at + 1)) {
        is_possible = static_cast<unsigned char>(text[at - 1]) >= 0x80;
    }
    scanner lines{is_possible ? text : ""};
    for (directive line; lines.swallowing_line() == 0 && lines.next_line(line);) {
    }
    return lines.swallowing_line();
}

inline constexpr const char* swallowing_comment =
    "a // comment ends in a byte outside ASCII and a backslash, so the compiler would drop the "
    "next "
    "line. If that is one character, as in Shift-JIS, save the file as UTF-8; otherwise put a "
    "space "
    "before the backslash";

/// Names the first character outside ASCII in the code itself, or returns nothing. Text from a web
/// page has no-break spaces, which some compilers refuse without saying what they are.
CLPP_DETAIL_COLD inline std::string describe_stray_character(std::string_view text,
                                                             std::size_t& line_number) {
    scanner lines{text};
    for (directive line; lines.stray_line() == 0 && lines.next_line(line);) {
    }
    line_number = lines.stray_line();
    if (line_number == 0) {
        return {};
    }
    return text.substr(lines.stray_offset()).starts_with("\xC2\xA0")
               ? "a no-break space (U+00A0)"
               : "a non-ASCII character, perhaps an invisible one";
}

} // namespace clpp::detail
