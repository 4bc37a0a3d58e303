// The directives of one file, and whatever in it decides how the file can be pasted and cached.
#pragma once

#include <clpp/detail/source/scanner.ipp>

#include <set>
#include <vector>

namespace clpp::detail {

/// Identifiers that read a file, although they are not in an `#include`.
inline constexpr std::string_view file_tests = "__has_include __has_include_next __has_embed";
/// Identifiers whose effect depends on where files begin and end.
inline constexpr std::string_view file_boundary_words =
    "__INCLUDE_LEVEL__ __BASE_FILE__ system_header";
/// Identifiers whose value differs from build to build.
inline constexpr std::string_view clock_words = "__TIME__ __DATE__ __TIMESTAMP__";

/// Those identifiers and a few more, where a text uses them. A macro can carry an identifier into
/// any file, so the sets of all files and of the build options are merged.
struct notable_words {
    std::set<std::string> found;

    void read(std::string_view code) {
        while (!code.empty()) {
            const std::string_view word = take_name(code);
            if (word.empty()) {
                code.remove_prefix(code.empty() ? 0 : 1);
            } else if (word == "once" || word == "pop_macro" || word == "system_header" ||
                       (word[0] == '_' &&
                        (word == "_Pragma" || has_word(file_tests, word) ||
                         has_word(file_boundary_words, word) || has_word(clock_words, word)))) {
                found.insert(std::string{word});
            }
        }
    }

    /// The first of the space-separated `words` that was found, or nothing.
    [[nodiscard]] std::string any_of(std::string_view words) const {
        for (const std::string& word : found) {
            if (has_word(words, word)) {
                return word;
            }
        }
        return {};
    }
};

struct outline {
    std::vector<logical_line> directives;
    notable_words words;
    std::string obstacle; ///< Something in the file that only a real preprocessor can work out.
    std::string guard;    ///< The macro of the include guard around the whole file, if any.
    bool computes_includes = false; ///< It reads a file in another way than a plain `#include`.
    bool has_pragma_once = false;
    bool is_always_once = false; ///< Its `#pragma once` is outside every conditional.

    outline() = default;

    explicit outline(std::string_view text) {
        scanner lines{text};
        std::ptrdiff_t depth = 0;
        std::size_t outer_lines = 0; // A guarded file has one: the `#ifndef`.
        for (logical_line line; lines.next(line);) {
            depth -= line.is("endif") || line.starts_other_branch() ? 1 : 0;
            if (depth < 0) {
                obstacle = concat({"#", line.directive, " without #if"});
            }
            outer_lines += depth == 0 && !line.is("endif") ? 1U : 0U;
            read(line, text.substr(line.begin, line.end - line.begin), depth == 0);
            depth += line.opens_conditional() || line.starts_other_branch() ? 1 : 0;
        }
        if (depth > 0 || lines.has_unclosed_comment()) {
            obstacle = "a file that ends within a comment or an #if";
        }
        for (const char* const trigraph : {"?\?=", "?\?/", "?\?'"}) {
            obstacle = text.find(trigraph) != std::string_view::npos ? "a trigraph" : obstacle;
        }
        computes_includes = computes_includes || !words.any_of(file_tests).empty();
        if (outer_lines == 1 && directives.size() > 1 && is_guard(directives[0], directives[1])) {
            guard = directives[1].first_word();
        }
    }

private:
    void read(const logical_line& line, std::string_view spelling, bool is_unconditional) {
        if (line.is_pragma_once()) {
            has_pragma_once = true;
            is_always_once = is_always_once || is_unconditional;
        } else if (!line.is("include") || line.header().empty()) {
            words.read(line.rest);
            const bool reads_file = line.is("include include_next import embed");
            computes_includes = computes_includes || reads_file;
            if (reads_file ||
                (line.is("pragma") && line.rest.find("dependency") != line.rest.npos)) {
                obstacle = concat({"#", line.directive, " ", line.rest});
            }
        }
        if (line.rest.find("R\"(") != line.rest.npos && line.rest.find(")\"") == line.rest.npos) {
            obstacle = "a raw string"; // C++ for OpenCL has them, and they may span lines.
        }
        // In `#warning see kernels/*.cl`, Clang sees a comment only if it skips the branch.
        if ((line.is("warning error") || (line.is("pragma") && line.first_word() == "mark")) &&
            spelling.find("/*") != spelling.npos && spelling.find('\n') + 1 < spelling.size()) {
            obstacle = concat({"/* in a #", line.directive});
        }
        if (!line.directive.empty()) {
            directives.push_back(line);
        }
    }

    /// Whether these are `#ifndef X` or `#if !defined X`, and `#define X`. A default for a macro
    /// that a driver may predefine, such as `M_PI` or `cl_khr_fp64`, does not count as a guard.
    static bool is_guard(const logical_line& test, const logical_line& definition) {
        std::string condition = test.rest;
        std::erase_if(condition, [](char c) { return is_blank(c) || c == '(' || c == ')'; });
        const std::string_view macro = definition.first_word();
        std::string_view value = definition.macro_value();
        return test.is("if ifndef") && definition.is("define") &&
               condition == concat({test.is("if") ? "!defined" : "", macro}) &&
               (value.empty() || take_name(value) == "1") && !macro.starts_with("cl_") &&
               !lowercase(macro).starts_with("__opencl");
    }
};

} // namespace clpp::detail
