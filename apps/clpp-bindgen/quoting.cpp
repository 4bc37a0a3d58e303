#include "quoting.hpp"

#include "failure.hpp"

#include <clpp/detail/base/digest.ipp>
#include <clpp/detail/base/utf8.ipp>
#include <clpp/detail/source/encoding.ipp>

#include <algorithm>
#include <vector>

namespace bindgen {
namespace {

std::string_view without_end(std::string_view text, std::string_view characters) {
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::string_view without_start(std::string_view text, std::string_view characters) {
    return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// One line of a comment. `is_in_block` follows the `/*` and `*/` from line to line.
std::string_view without_markers(std::string_view line, bool& is_in_block) {
    using clpp::detail::take_prefix;
    line = without_end(without_start(line, " \t"), " \t");
    const bool opens = !is_in_block && line.starts_with("/*");
    const bool is_block = is_in_block || opens;
    is_in_block = is_block && !line.ends_with("*/");
    if (is_block && !is_in_block) {
        line = without_end(line.substr(0, line.size() - 1), "* \t");
    }
    if (opens || !is_block) {
        line = without_start(without_start(line, "/"), opens ? "*" : "");
        take_prefix(line, "!");
        take_prefix(line, "<");
    } else {
        line = without_start(line, "*");
    }
    take_prefix(line, " ");
    return line;
}

} // namespace

std::string literal(std::string_view text) {
    std::string made = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\' || (c == '?' && made.back() == '?')) { // ?? begins a trigraph.
            made += {'\\', c};
        } else if (c == '\n' || c == '\t') {
            made += c == '\n' ? "\\n" : "\\t";
        } else if (byte < ' ' || byte > '~') {
            append(made, {"\\", byte / 64, byte / 8 % 8, byte % 8});
        } else {
            made += c;
        }
    }
    return made + '"';
}

std::string literal_lines(std::string_view text, std::string_view indent) {
    constexpr std::size_t longest = 4000; // MSVC refuses a piece of 16 KiB.
    std::string lines;
    while (!text.empty()) {
        const std::size_t length = std::min(text.substr(0, longest).find('\n'), longest - 1) + 1;
        const std::string_view line = text.substr(0, length);
        append(lines, {"\n", indent, literal(line)});
        text.remove_prefix(line.size());
    }
    return lines.empty() ? " \"\"" : lines;
}

std::string for_comment(std::string_view line) {
    std::string safe;
    while (!line.empty()) {
        const auto [code, length] = clpp::detail::first_sequence(line);
        // Compilers warn of the marks that turn the direction of text, and editors obey them.
        const bool is_layout = code < ' ' || (code >= 0x7F && code <= 0x9F) ||
                               (code >= 0x2028 && code <= 0x202E) ||
                               (code >= 0x2066 && code <= 0x2069);
        // A byte that is not UTF-8 becomes the replacement character.
        safe += length == 0 ? "\xEF\xBF\xBD" : is_layout ? " " : line.substr(0, length);
        line.remove_prefix(std::max<std::size_t>(length, 1));
    }
    safe.resize(without_end(safe, " ").size());
    // A backslash at the end would make the next line a part of the comment.
    return safe.ends_with('\\') || safe.ends_with("?\?/") ? safe + " //" : safe;
}

std::string documentation(std::string_view comment, std::string_view indent) {
    const std::string clean = clpp::detail::normalize_lines(comment);
    std::string lines;
    std::size_t gaps = 0;
    bool is_in_block = false;
    for (std::string_view rest = clean; !rest.empty();) {
        const std::string line =
            for_comment(without_markers(clpp::detail::take_until(rest, '\n'), is_in_block));
        if (without_start(line, " =-*/").empty()) { // It is blank, or a rule.
            ++gaps;
            continue;
        }
        if (gaps != 0 && !lines.empty()) {
            append(lines, {indent, "///\n"});
        }
        append(lines, {indent, "/// ", line, "\n"});
        gaps = 0;
    }
    return lines;
}

std::string hex_digest(std::string_view text) {
    return clpp::detail::hex_digits(clpp::detail::digest(text), 16);
}

std::string guarded(std::string_view guard, std::string_view text) {
    return concat({"#ifndef ", guard, "\n#define ", guard, "\n", text, "#endif\n"});
}

std::string include_line(std::string_view header) {
    const bool has_brackets = header.starts_with('<') && header.ends_with('>');
    const std::string_view name = has_brackets ? header.substr(1, header.size() - 2) : header;
    if (name.empty() || clpp::detail::quotable(name) != name ||
        (has_brackets && name.find('>') != std::string_view::npos)) {
        fail({"an #include cannot name ", literal(header), "; choose a plainer name"});
    }
    return concat({"#include ", has_brackets ? "<" : "\"", name, has_brackets ? ">\n" : "\"\n"});
}

} // namespace bindgen
