// What must hold for any bytes. The seeded tests and the fuzzers both check it: each function
// returns the property that is broken, or else nothing.
#pragma once

#include <clpp/detail/cache/cache_entry.hpp>
#include <clpp/detail/cache/cache_key.hpp>
#include <clpp/detail/program/build_log.hpp>
#include <clpp/detail/source/expander.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

namespace test {

/// Files in memory, all in one folder.
struct memory_files : clpp::detail::file_provider {
    std::map<std::string, std::string> contents;

    std::string find(const std::string& /*includer*/, std::string_view header) override {
        const std::string name{header.substr(1, header.size() - 2)};
        return contents.contains(name) ? name : "";
    }
    std::string identify(const std::string& path) override { return path; }
    std::string read(const std::string& path, std::string& bytes) override {
        bytes = contents.at(path);
        return {};
    }
};

inline std::string_view check_expanded(const std::string& text, memory_files& files) {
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
        if (!line.header().empty() && !files.find("", line.header()).empty()) {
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
    if (!clpp::detail::cut_off_includes(closed).empty()) {
        return closed == text ? "" : "a text that cannot be cached stays as it is";
    }
    clpp::detail::scanner lines{closed};
    for (clpp::detail::directive line; lines.next(line);) {
        if (line.reads_file() || line.tests_for_file()) {
            return "a cached text depends on no file";
        }
    }
    const bool same_lines = std::count(text.begin(), text.end(), '\n') ==
                            std::count(closed.begin(), closed.end(), '\n');
    return same_lines ? "" : "cutting includes off keeps the line numbers";
}

/// `input` is the files "a", "b" and "c", with the byte 1 between them.
inline std::string_view check_includes(std::string_view input) {
    memory_files files;
    for (const char* name : {"a", "b", "c"}) {
        files.contents[name] = clpp::detail::take_until(input, '\1');
    }
    std::string text;
    try {
        text = clpp::detail::expander{files, "test"}.expand_file("a").text;
    } catch (const clpp::error& refusal) {
        return refusal.code() == CL_INVALID_VALUE ? "" : "a refusal has its code";
    }
    const std::string& log = files.contents["c"];
    if (clpp::detail::translate_log(log, text).empty() != log.empty()) {
        return "a log is never lost";
    }
    const std::string_view broken = check_expanded(text, files);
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
