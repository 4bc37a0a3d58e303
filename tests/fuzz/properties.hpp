// What must hold for any bytes. The seeded tests and the fuzzers both check it: each function
// returns the property that is broken, or else nothing.
#pragma once

#include <clpp/detail/cache/cache_entry.hpp>
#include <clpp/detail/program/build_log.hpp>
#include <clpp/detail/source/assembly.hpp>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

namespace test {

inline std::string_view check_expanded(const std::string& text,
                                       const clpp::detail::file_location& folder) {
    if (text.find_first_of(std::string_view{"\r\0", 2}) != std::string::npos) {
        return "the text has no CR and no NUL";
    }
    if (clpp::detail::clean_text(text) != text) {
        return "the text is clean UTF-8";
    }
    clpp::detail::scanner lines{text};
    int depth = 0;
    for (clpp::detail::directive line; lines.next(line);) {
        depth += line.opens_branch() ? 1 : line.name == "endif" ? -1 : 0;
        if (depth < 0 || (depth == 0 && line.changes_branch())) {
            return "every #else and #endif has its #if";
        }
        if (!line.header().empty() && (folder / line.header()).is_file()) {
            return "no include of a known file is left";
        }
    }
    if (depth != 0 || lines.in_open_comment()) {
        return "nothing is left open";
    }
    const auto newlines = static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
    return lines.lines() == newlines ? "" : "the scanner counts every line";
}

inline std::string_view check_cut_off(const std::string& text) {
    std::string closed = text;
    if (!clpp::detail::cut_off_includes(closed, clpp::detail::includes_to_cut::all).empty()) {
        return closed == text ? "" : "a text that cannot be cached stays as it is";
    }
    clpp::detail::scanner lines{closed};
    for (clpp::detail::directive line; lines.next(line);) {
        if (line.reads_file()) {
            return "a cached text depends on no file";
        }
    }
    const bool same_lines = std::count(text.begin(), text.end(), '\n') ==
                            std::count(closed.begin(), closed.end(), '\n');
    return same_lines ? "" : "cutting includes off keeps the line numbers";
}

/// `input` is the files "a", "b" and "c", with the byte 1 between them.
inline std::string_view check_includes(std::string_view input) {
    using clpp::detail::file_location;
    const auto files = std::make_shared<clpp::detail::file_table>();
    for (const char* name : {"a", "b", "c"}) {
        files->files[name] = clpp::detail::take_until(input, '\1');
    }
    const file_location folder = file_location::in(files, "");
    clpp::detail::source_state made;
    try {
        made = clpp::detail::assemble({file_location::in(files, "a"), {folder}, "test"}, "test");
    } catch (const clpp::error& refusal) {
        return refusal.code() == CL_INVALID_VALUE ? "" : "a refusal has its code";
    }
    const std::string& text = made.text;
    const std::string& log = files->files["c"];
    if (clpp::detail::translate_log(log, text).empty() != log.empty()) {
        return "a log is never lost";
    }
    if (!made.doubt.empty()) {
        return text.ends_with(made.parts[0]->files()[0].text) ? "" : "in doubt, nothing is changed";
    }
    const std::string_view broken = check_expanded(text, folder);
    return broken.empty() ? check_cut_off(text) : broken;
}

/// `input` is tried as an entry, and as the body of one whose checksum is right.
inline std::string_view check_entry(std::string_view input) {
    for (const std::string& bytes : {std::string{input}, clpp::detail::seal_entry(input)}) {
        clpp::detail::cache_entry entry;
        if (clpp::detail::read_entry(bytes, entry) != nullptr) {
            continue;
        }
        if (clpp::detail::write_entry(entry) != bytes) {
            return "an entry that is accepted is written back the same";
        }
        const auto choice = static_cast<std::size_t>(clpp::detail::digest(input) >> 32U);
        std::string flipped = bytes;
        char& victim = flipped[choice / 8 % bytes.size()];
        victim = static_cast<char>(victim ^ (1 << (choice % 8)));
        if (clpp::detail::read_entry(flipped, entry) == nullptr ||
            clpp::detail::read_entry(bytes.substr(0, choice % bytes.size()), entry) == nullptr) {
            return "a flipped bit or a truncation is refused";
        }
    }
    return {};
}

} // namespace test
