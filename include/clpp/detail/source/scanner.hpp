// Finds the preprocessor's directives in OpenCL C as a compiler would: through comments, literals,
// spliced lines, digraphs and trigraphs. It evaluates nothing.
#pragma once

#include <clpp/detail/base/text.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace clpp::detail {

/// What messages call a text that has no name.
inline constexpr std::string_view unnamed_source = "<source>";

constexpr bool is_blank(char c) noexcept { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }

constexpr void skip_blanks(std::string_view& text) noexcept {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
}

/// Removes and returns an identifier or a number, and drops the blanks around it.
constexpr std::string_view take_name(std::string_view& text) noexcept {
    skip_blanks(text);
    std::size_t size = 0;
    while (size < text.size() && is_name_character(text[size])) {
        ++size;
    }
    const std::string_view name{text.data(), size};
    text.remove_prefix(size);
    skip_blanks(text);
    return name;
}

/// The `"name"` or `<name>` that `text` starts with, or nothing.
constexpr std::string_view leading_header(std::string_view text) noexcept {
    const char closing = text.starts_with('"') ? '"' : text.starts_with('<') ? '>' : '\0';
    const std::size_t last = closing != '\0' ? text.find(closing, 1) : std::string_view::npos;
    return text.substr(0, last != std::string_view::npos && last > 1 ? last + 1 : 0);
}

/// A line that starts with `#`. Its views last until the scanner goes on.
struct directive {
    std::string_view name;    ///< Such as "include". Empty for a line of code.
    std::string_view operand; ///< The rest, without comments.
    std::size_t begin = 0;    ///< The offset of the line, with the comments before the `#`.
    std::size_t end = 0;      ///< The offset of the next line.

    [[nodiscard]] bool opens_branch() const noexcept {
        return name == "if" || name == "ifdef" || name == "ifndef";
    }
    [[nodiscard]] bool changes_branch() const noexcept {
        return name == "else" || name == "elif" || name == "elifdef" || name == "elifndef";
    }
    [[nodiscard]] bool reads_file() const noexcept {
        return name == "include" || name == "include_next" || name == "import" || name == "embed";
    }
    /// Whether it is a `#line`, or the short form of one: `# 7 "file"`.
    [[nodiscard]] bool renumbers() const noexcept {
        return name == "line" || (!name.empty() && is_digit(name.front()));
    }
    [[nodiscard]] bool is_pragma(std::string_view word) const noexcept {
        std::string_view rest = operand;
        return name == "pragma" && take_name(rest) == word;
    }

    /// The file of a plain `#include`, with its quotes or brackets. Empty for all else.
    [[nodiscard]] std::string_view header() const noexcept {
        return name == "include" ? leading_header(operand) : std::string_view{};
    }
};

/// Goes through the directives of a text whose lines end in LF.
class scanner {
public:
    explicit scanner(std::string_view text) noexcept : text_{text.data()}, size_{text.size()} {}

    /// Reads the next line, directive or not. False at the end.
    bool next_line(directive& found) {
        if (at_ >= size_) {
            return false;
        }
        const std::size_t begin = at_;
        const bool is_directive = read_line();
        std::string_view rest = line_text_;
        const std::string_view name = is_directive ? take_name(rest) : std::string_view{};
        found = {name, rest, begin, at_};
        return true;
    }

    /// Finds the next directive. False at the end.
    bool next(directive& found) {
        while (next_line(found)) {
            if (!found.name.empty()) {
                return true;
            }
        }
        return false;
    }

    /// How many lines have been read, directives and all.
    [[nodiscard]] std::size_t lines() const noexcept { return lines_; }
    /// How many of them have more than blanks and comments, if spliced lines count as one.
    [[nodiscard]] std::size_t filled_lines() const noexcept { return filled_lines_; }
    /// Whether the text has ended within a comment.
    [[nodiscard]] bool in_open_comment() const noexcept { return in_open_comment_; }
    /// The first line so far whose `//` comment goes on after a byte outside ASCII, or 0.
    [[nodiscard]] std::size_t swallowing_line() const noexcept { return swallowing_line_; }
    /// The first line so far with a byte outside ASCII in no comment or literal, or 0.
    [[nodiscard]] std::size_t stray_line() const noexcept { return stray_line_; }
    /// Where that byte is.
    [[nodiscard]] std::size_t stray_offset() const noexcept { return stray_offset_; }

private:
    /// The character that the text has at `at`, and in `width` how long its spelling is.
    char spelled_at(std::size_t at, std::size_t& width) const noexcept {
        width = 1;
        if (text_[at] != '?' || at + 2 >= size_ || text_[at + 1] != '?') {
            return text_[at];
        }
        const std::size_t trigraph = std::string_view{"=/'"}.find(text_[at + 2]);
        width = trigraph == std::string_view::npos ? 1 : 3;
        return width == 1 ? '?' : "#\\^"[trigraph];
    }

    /// The next character, after any splices. A text ends in newlines without end.
    char peek() noexcept {
        while (at_ < size_) {
            const char c = spelled_at(at_, width_);
            std::size_t after = at_ + width_;
            while (c == '\\' && after < size_ && is_blank(text_[after])) {
                ++after;
            }
            if (c != '\\' || after == size_ || text_[after] != '\n') {
                return c;
            }
            at_ = after + 1;
            ++lines_;
        }
        width_ = 0;
        return '\n';
    }

    char take() noexcept {
        const char c = peek();
        at_ += width_;
        lines_ += c == '\n' ? width_ : 0;
        return c;
    }

    bool take_if(char expected) noexcept { return peek() == expected && take() == expected; }

    static bool is_outside_ascii(char c) noexcept { return static_cast<unsigned char>(c) >= 0x80; }

    /// Whether a backslash comes next that joins a line which is not empty to this one. Unlike the
    /// rest, this knows CRLF too, so that it serves a text that has not been cleaned.
    [[nodiscard]] bool is_at_splice() const noexcept {
        std::string_view rest{text_ + at_, size_ - at_};
        if (!take_prefix(rest, "\\")) {
            return false;
        }
        skip_blanks(rest);
        return (take_prefix(rest, "\n") || take_prefix(rest, "\r\n")) &&
               take_until(rest, '\n').find_first_not_of(" \t\r") != std::string_view::npos;
    }

    /// Skips a comment, if the slash that was just taken begins one.
    bool skip_comment() noexcept {
        if (take_if('/')) {
            while (peek() != '\n') {
                if (is_outside_ascii(take()) && swallowing_line_ == 0 && is_at_splice()) {
                    swallowing_line_ = lines_ + 1;
                }
            }
            return true;
        }
        if (!take_if('*')) {
            return false;
        }
        while (at_ < size_) {
            if (take() == '*' && take_if('/')) {
                return true;
            }
        }
        in_open_comment_ = true;
        return true;
    }

    /// Reads a line to its end, and keeps its code, or what follows the `#` of a directive.
    bool read_line() {
        bool is_filled = false;
        bool is_directive = false;
        bool is_escaped = false;
        char quote = '\0'; // A literal that is not closed ends with its line.
        line_text_.clear();
        for (char c = take(); c != '\n'; c = take()) {
            if (quote != '\0') {
                quote = c == quote && !is_escaped ? '\0' : quote;
                is_escaped = c == '\\' && !is_escaped;
            } else if (c == '/' && skip_comment()) {
                c = ' ';
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (is_outside_ascii(c) && stray_line_ == 0) {
                stray_line_ = lines_ + 1;
                stray_offset_ = at_ - 1;
            }
            // Clang takes Unicode's spaces, which come with text from web pages, for blanks.
            if (!is_filled && !is_blank(c) && !is_outside_ascii(c)) {
                is_filled = true;
                ++filled_lines_;
                is_directive = c == '#' || (c == '%' && take_if(':'));
                if (is_directive) {
                    continue;
                }
            }
            if (is_filled) {
                line_text_ += c;
            }
        }
        return is_directive;
    }

    const char* text_;
    std::size_t size_;
    std::size_t at_ = 0;
    std::size_t width_ = 0; ///< Of the character that `peek` last returned.
    std::size_t lines_ = 0;
    std::size_t filled_lines_ = 0;
    std::size_t swallowing_line_ = 0;
    std::size_t stray_line_ = 0;
    std::size_t stray_offset_ = 0;
    bool in_open_comment_ = false;
    std::string line_text_;
};

/// Reads the operand of `#line`. `file` stays as it is if the directive names none.
constexpr bool parse_line_marker(std::string_view operand, unsigned& line,
                                 std::string_view& file) noexcept {
    if (!take_number(operand, line)) {
        return false;
    }
    skip_blanks(operand);
    if (take_prefix(operand, "\"")) {
        file = take_until(operand, '"');
    }
    return true;
}

} // namespace clpp::detail
