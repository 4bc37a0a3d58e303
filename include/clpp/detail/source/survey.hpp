// One pass over a text, for all that decides how it may be expanded and cached.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/detail/source/scanner.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

/// What a text has that pasting its includes, or keeping its binary, could get wrong. A macro can
/// carry a word anywhere, so the findings of all files and of the options count together.
struct findings {
    std::string unsure;           ///< A line whose effect only the driver knows, in any case.
    std::string per_file;         ///< A word that depends on where files begin and end.
    std::string clock;            ///< A word that changes with the time, such as `__DATE__`.
    bool pragma_operator = false; ///< `_Pragma`, which with the next could be a `#pragma once`.
    bool word_once = false;
    bool once_directive = false;
    bool include_level = false;
    bool file_name = false;        ///< `__FILE__`
    bool non_ascii = false;        ///< Outside comments.
    bool computed_include = false; ///< Any use of a file but a plain `#include`.
    bool file_test_macro = false;  ///< A macro that expands to `__has_include`.

    void add(const findings& other) {
        for (const auto word : {&findings::unsure, &findings::per_file, &findings::clock}) {
            if ((this->*word).empty()) {
                this->*word = other.*word;
            }
        }
        for (const auto flag :
             {&findings::pragma_operator, &findings::word_once, &findings::once_directive,
              &findings::include_level, &findings::file_name, &findings::non_ascii,
              &findings::computed_include, &findings::file_test_macro}) {
            this->*flag |= other.*flag;
        }
    }

    /// Notes the words of `code`, which has no comments.
    void read(std::string_view code) {
        while (!code.empty()) {
            if (is_name_character(code.front())) {
                note(take_name(code), code);
            } else {
                non_ascii |= static_cast<unsigned char>(code.front()) >= 0x80;
                code.remove_prefix(1);
            }
        }
    }

    /// Why the driver must read the files itself, or nothing.
    [[nodiscard]] std::string doubt(bool has_included_files) const {
        if (!unsure.empty() || !has_included_files) {
            return unsure;
        }
        return pragma_operator && word_once ? "_Pragma(\"once\")" : per_file;
    }

private:
    void note(std::string_view word, std::string_view rest) {
        if (word[0] != '_' && word[0] != 'o' && word[0] != 'R' && word[0] != 's') {
            return; // Most words, so this keeps the pass quick.
        }
        word_once |= word == "once";
        if (word == "R" && rest.starts_with("\"(") && rest.find(")\"") == std::string_view::npos) {
            unsure = "a raw string"; // In C++ for OpenCL, its next lines are not code.
        } else if (word == "system_header" || word == "__BASE_FILE__") {
            per_file = word;
        } else if (word == "__INCLUDE_LEVEL__") {
            per_file = word;
            include_level = true;
        } else if (word.starts_with("__has_include") || word == "__has_embed") {
            unsure = word;
            computed_include = true;
        } else if (word == "__TIME__" || word == "__DATE__" || word == "__TIMESTAMP__") {
            clock = word;
        } else {
            pragma_operator |= word == "_Pragma";
            file_name |= word == "__FILE__" || word == "__FILE_NAME__";
        }
    }
};

struct survey {
    findings found;
    std::vector<std::string> headers;       ///< Those of plain includes, with their quotes.
    std::vector<std::string> macro_headers; ///< The values of macros that look like those.
    std::string guard;                      ///< That of `#ifndef` and `#define` around the text.
    bool is_always_once = false;            ///< No condition encloses its `#pragma once`.
};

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

class surveyor {
public:
    explicit surveyor(std::string_view text) noexcept : text_{text}, lines_{text} {}

    survey run() && {
        for (directive line; lines_.next_line(line);) {
            if (lines_.filled_lines() == 1 && !line.name.empty()) {
                result_.guard = required_undefined(line);
            }
            follow_branches(line);
            follow_content(line);
        }
        if (depth_ != 0 || lines_.in_open_comment()) {
            result_.found.unsure = "a file that ends within a comment or an #if";
        }
        if (!defines_guard_ || first_closed_at_ != lines_.filled_lines()) {
            result_.guard.clear();
        }
        return std::move(result_);
    }

private:
    void follow_branches(const directive& line) {
        if (line.opens_branch()) {
            ++depth_;
        } else if (!line.changes_branch() && line.name != "endif") {
            return;
        } else if (depth_ == 0) {
            result_.found.unsure = concat({"#", line.name, " without #if"});
        } else if (line.changes_branch()) {
            result_.guard.resize(depth_ == 1 ? 0 : result_.guard.size());
        } else if (--depth_ == 0 && first_closed_at_ == 0) {
            first_closed_at_ = lines_.filled_lines();
        }
    }

    void follow_content(const directive& line) {
        if (line.is_pragma("once")) {
            result_.found.once_directive = true;
            result_.is_always_once |= depth_ == 0;
        } else if (!line.header().empty()) {
            result_.headers.emplace_back(line.header());
        } else {
            result_.found.read(line.operand);
            result_.found.computed_include |= line.reads_file();
        }
        if (std::string_view value = line.operand; line.name == "define") {
            defines_guard_ |= take_name(value) == result_.guard;
            result_.found.file_test_macro |= value.find("__has_include") != std::string_view::npos;
            if (!leading_header(value).empty()) {
                result_.macro_headers.emplace_back(leading_header(value));
            }
        } else if (line.name == "warning" || line.name == "error" || line.is_pragma("mark")) {
            // As in `#warning see kernels/*.cl`. To Clang this opens a comment only in a branch
            // that is skipped.
            const std::string_view whole = text_.substr(line.begin, line.end - line.begin);
            if (whole.find("/*") != std::string_view::npos &&
                std::count(whole.begin(), whole.end(), '\n') > 1) {
                result_.found.unsure = concat({"/* in a #", line.name});
            }
        } else if (line.name == "pragma" && value.find("dependency") != std::string_view::npos) {
            result_.found.unsure = concat({"#pragma ", value});
        }
    }

    std::string_view text_;
    scanner lines_;
    survey result_;
    std::size_t depth_ = 0;
    std::size_t first_closed_at_ = 0; ///< The filled line that ends the first conditional.
    bool defines_guard_ = false;
};

} // namespace clpp::detail
