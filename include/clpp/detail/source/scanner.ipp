// Splits OpenCL C into logical lines as a preprocessor does, allowing for comments, literals and
// line continuations. It evaluates nothing.
#pragma once

#include <clpp/detail/base/text.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

/// The `"name"` or `<name>` that `text` starts with, or nothing.
constexpr std::string_view leading_header(std::string_view text) noexcept {
    const char closing = text.starts_with('"') ? '"' : text.starts_with('<') ? '>' : '\0';
    const std::size_t last = closing != '\0' ? text.find(closing, 1) : std::string_view::npos;
    return text.substr(0, last != std::string_view::npos && last > 1 ? last + 1 : 0);
}

struct logical_line {
    std::string directive;       ///< Such as "include". Empty for a line of code.
    std::string rest;            ///< What follows the directive's name, without comments.
    std::size_t begin = 0;       ///< The offset of the line in the file.
    std::size_t end = 0;         ///< The offset of the next line.
    std::size_t last_number = 0; ///< The number of its last physical line.

    /// Whether the directive is one of the space-separated `names`.
    [[nodiscard]] bool is(std::string_view names) const noexcept {
        return has_word(names, directive);
    }
    [[nodiscard]] bool opens_conditional() const noexcept { return is("if ifdef ifndef"); }
    [[nodiscard]] bool starts_other_branch() const noexcept { return directive.starts_with("el"); }
    [[nodiscard]] std::string_view first_word() const noexcept {
        std::string_view text = rest;
        return take_name(text);
    }
    [[nodiscard]] bool is_pragma_once() const noexcept {
        return directive == "pragma" && first_word() == "once";
    }
    /// What follows the macro's name in a `#define`.
    [[nodiscard]] std::string_view macro_value() const noexcept {
        std::string_view text = rest;
        take_name(text);
        return text;
    }
    /// The `"name"` or `<name>` of an `#include` or of the value of a `#define`, or nothing.
    [[nodiscard]] std::string header() const {
        return std::string{leading_header(is("include")  ? rest
                                          : is("define") ? macro_value()
                                                         : "")};
    }
};

class scanner {
public:
    /// The lines of `text` end in LF.
    explicit scanner(std::string_view text) noexcept : text_{text} {}

    /// Reads the next line that has more than blanks and comments. Returns false at the end.
    bool next(logical_line& line) {
        for (line.rest.clear(); line.rest.empty() && at_ < text_.size();) {
            line.begin = at_;
            read_line(line.rest);
        }
        line.end = at_;
        line.last_number = lines_;
        std::string_view code = line.rest;
        const bool is_filled = !code.empty();
        line.directive = take_prefix(code, "#") || take_prefix(code, "%:") ? take_name(code) : "";
        line.rest.erase(0, line.rest.size() - code.size());
        return is_filled;
    }

    [[nodiscard]] bool has_unclosed_comment() const noexcept { return has_unclosed_comment_; }

private:
    /// The next character after any line continuations, or LF at the end of the text.
    char peek() noexcept {
        while (at_ < text_.size() && text_[at_] == '\\') {
            const std::size_t after = text_.find_first_not_of(blanks, at_ + 1);
            if (after == std::string_view::npos || text_[after] != '\n') {
                break;
            }
            at_ = after + 1;
            ++lines_;
        }
        return at_ < text_.size() ? text_[at_] : '\n';
    }

    char take() noexcept {
        const char c = peek();
        if (at_ < text_.size()) {
            ++at_;
            lines_ += c == '\n' ? 1 : 0;
        }
        return c;
    }

    bool take_if(char expected) noexcept { return peek() == expected && take() == expected; }

    /// Called after a slash. Returns whether that slash began a comment.
    bool skip_comment() noexcept {
        if (take_if('/')) {
            while (peek() != '\n') {
                take();
            }
            return true;
        }
        if (!take_if('*')) {
            return false;
        }
        for (has_unclosed_comment_ = true; has_unclosed_comment_ && at_ < text_.size();) {
            has_unclosed_comment_ = take() != '*' || !take_if('/');
        }
        return true;
    }

    void read_line(std::string& code) {
        bool is_escaped = false;
        char quote = '\0';
        for (char c = take(); c != '\n'; c = take()) {
            if (quote != '\0') {
                quote = c == quote && !is_escaped ? '\0' : quote;
                is_escaped = c == '\\' && !is_escaped;
            } else if (c == '/' && skip_comment()) {
                c = ' ';
            } else if (c == '"' || c == '\'') {
                quote = c;
            }
            // Clang allows Unicode's spaces before a directive, so those are skipped like blanks.
            if (!code.empty() || (!is_blank(c) && is_ascii(c))) {
                code += c;
            }
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t lines_ = 0;
    bool has_unclosed_comment_ = false;
};

} // namespace clpp::detail
