// A compiler's log with the user's file names and lines. Drivers call a program's text by a name of
// their own (quirk::log_renames_the_source), and some ignore its #line markers.
#pragma once

#include <clpp/detail/info/query.hpp>
#include <clpp/detail/source/text_checks.ipp>

#include <string>
#include <vector>

namespace clpp::detail {

/// Whether a driver uses this file name for the program's text.
constexpr bool names_the_program_text(std::string_view name) noexcept {
    constexpr auto none = std::string_view::npos;
    return has_word("<kernel> <source> <stdin> input.cl", name) ||
           (!name.empty() && name.find_first_not_of("0123456789") == none) ||
           (name.ends_with(".cl") && name.find("/tempfile_") != none);
}

/// Finds where the lines of a text come from. Quickest when asked in ascending order.
class line_origins {
public:
    explicit line_origins(std::string_view text) noexcept : text_{text}, rest_{text} {}

    /// "file:line" for the line `wanted` of the text.
    std::string operator()(unsigned wanted) {
        if (wanted < line_) {
            *this = line_origins{text_};
        }
        for (; line_ < wanted && !rest_.empty(); ++line_) {
            std::string_view text = take_until(rest_, '\n');
            if (!take_prefix(text, "#line ") || !take_number(text, origin_)) {
                ++origin_;
            } else if (skip_blanks(text); take_prefix(text, "\"")) {
                file_ = take_until(text, '"');
            }
        }
        return concat({file_, ":", origin_});
    }

private:
    std::string_view text_;
    std::string_view rest_;
    std::string_view file_ = unnamed_source;
    unsigned line_ = 1;
    unsigned origin_ = 1;
};

/// `log` with every place in `text` given by the user's file and line.
CLPP_DETAIL_COLD inline std::string translate_log(std::string_view log, std::string_view text) {
    line_origins origin_of{text};
    std::string translated;
    while (!log.empty()) {
        std::string_view rest = take_until(log, '\n');
        // A place is "name:line:column", at the start or after "error: " or "<Spelling=".
        std::size_t name_at = 0;
        for (std::size_t at = 0; at < rest.size(); ++at) {
            std::string_view after = rest.substr(at + 1);
            unsigned line = 0;
            if (rest[at] == ':' && take_number(after, line) && after.starts_with(':')) {
                const std::string_view name = rest.substr(name_at, at - name_at);
                if (names_the_program_text(name) &&
                    text.find(concat({" \"", name, "\"\n"})) == std::string_view::npos) {
                    append(translated, {rest.substr(0, name_at), origin_of(line)});
                    rest = after;
                    name_at = at = 0;
                }
            } else if (rest[at] == '=' || (rest[at] == ' ' && at != 0 && rest[at - 1] == ':')) {
                name_at = at + 1;
            }
        }
        append(translated, {rest, "\n"});
    }
    return translated;
}

/// The answer to a query for text, or nothing if it fails. This serves the message of another
/// error, which must not be lost.
CLPP_DETAIL_COLD inline std::string text_or_nothing(any_getter get, cl_uint name) {
    std::string text;
    return reader<std::string>::read(get, name, text) == CL_SUCCESS ? text : "";
}

/// The logs for `devices`, in the user's terms. One that repeats is given once.
CLPP_DETAIL_COLD inline std::string collect_logs(cl_program prog,
                                                 const std::vector<cl_device_id>& devices) {
    const std::string text = text_or_nothing(getter_of(prog), CL_PROGRAM_SOURCE);
    std::string logs;
    for (cl_device_id id : devices) {
        const std::string log = translate_log(
            text_or_nothing(bind_getter(clGetProgramBuildInfo, prog, id), CL_PROGRAM_BUILD_LOG),
            text);
        if (log.find_first_not_of(" \n") != std::string::npos &&
            logs.find(log) == std::string::npos) {
            logs += log;
        }
    }
    return logs;
}

} // namespace clpp::detail
