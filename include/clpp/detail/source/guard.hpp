// How a header keeps itself from being read twice.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/detail/source/scanner.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

struct header_guard {
    std::string macro;           ///< That of an `#ifndef` and `#define` around the whole file.
    bool has_pragma = false;     ///< There is a `#pragma once`.
    bool pragma_is_sure = false; ///< And no condition of the file's encloses it.
};

inline bool is_pragma_once(directive line) noexcept {
    return line.name == "pragma" && take_name(line.operand) == "once";
}

/// The X of `#ifndef X`, `#if !defined X` or `#if !defined(X)`. Empty for all else.
inline std::string_view required_undefined(directive line) noexcept {
    std::string_view& rest = line.operand;
    if (line.name == "ifndef") {
        return take_name(rest);
    }
    if (line.name != "if" || !take_prefix(rest, "!") || take_name(rest) != "defined") {
        return {};
    }
    take_prefix(rest, "(");
    const std::string_view macro = take_name(rest);
    take_prefix(rest, ")");
    skip_blanks(rest);
    return rest.empty() ? macro : std::string_view{};
}

inline header_guard find_guard(std::string_view text) {
    header_guard guard;
    scanner lines{text};
    std::size_t depth = 0;
    std::size_t closed_at = 0; // Where the first conditional's first branch ends.
    for (directive line; lines.next(line);) {
        if (lines.filled_lines() == 1) {
            guard.macro = required_undefined(line);
        }
        if (line.opens_branch()) {
            ++depth;
        } else if (depth == 1 && closed_at == 0 && line.changes_branch()) {
            guard.macro.clear();
        } else if (line.name == "endif" && depth != 0) {
            --depth;
            closed_at = depth == 0 && closed_at == 0 ? lines.filled_lines() : closed_at;
        } else if (is_pragma_once(line)) {
            guard.has_pragma = true;
            guard.pragma_is_sure = guard.pragma_is_sure || depth == 0;
        }
    }
    if (closed_at != lines.filled_lines()) {
        guard.macro.clear();
    }
    return guard;
}

} // namespace clpp::detail
