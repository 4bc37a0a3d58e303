// Where an expansion is right only if the compiler does not reach some line, that line is an
// #error. A build that trips over one is repeated from the real files.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/detail/source/scanner.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

// These words are in the keys of cached programs, so they never change.
inline constexpr std::string_view guard_tripwire =
    " before the header whose guard the options define";
inline constexpr std::string_view cycle_tripwire = " includes itself, with no guard";
inline constexpr std::string_view include_tripwire = "clpp cannot follow this include";

/// What the tripwire in a build's `log` stood for. Empty if the build failed for another reason.
inline std::string_view tripped_over(std::string_view log) noexcept {
    const auto has = [&](std::string_view words) { return log.find(words) != log.npos; };
    return has(include_tripwire) ? "an #include in a conditional"
           : has(guard_tripwire) ? "a header whose guard is set from outside"
           : has(cycle_tripwire) ? "a file that includes itself"
                                 : "";
}

enum class includes_to_cut : bool { computed, all };

/// Turns includes that are left in `text` into tripwires. Returns the first that is outside all
/// conditionals, which would surely trip, or else nothing.
inline std::string cut_off_includes(std::string& text, includes_to_cut which) {
    std::string closed;
    std::size_t copied = 0;
    std::size_t depth = 0;
    scanner lines{text};
    for (directive line; lines.next(line);) {
        depth += line.opens_branch() ? 1U : 0U;
        depth -= line.name == "endif" && depth != 0 ? 1U : 0U;
        if (!line.reads_file() || (which == includes_to_cut::computed && !line.header().empty())) {
            continue;
        }
        if (depth == 0) {
            return concat({"#", line.name, " ", line.operand});
        }
        closed.append(text, copied, line.begin - copied);
        append(closed, {"#error ", include_tripwire});
        for (copied = line.begin; copied < line.end; ++copied) {
            closed.append(text[copied] == '\n' ? 1 : 0, '\n');
        }
    }
    text.replace(0, copied, closed);
    return {};
}

} // namespace clpp::detail
