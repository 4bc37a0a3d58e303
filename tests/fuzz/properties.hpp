// What must hold for any bytes. The seeded tests and the fuzzers both check it: each function
// returns the property that is broken, or else nothing.
#pragma once

#include <clpp/detail/cache/cache_entry.ipp>
#include <clpp/detail/program/build_log.ipp>
#include <clpp/detail/source/source_state.ipp>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace test {

inline std::string_view check_pasted(const std::string& text,
                                     const clpp::detail::file_location& folder) {
    if (text.find_first_of(std::string_view{"\r\0", 2}) != std::string::npos) {
        return "the text has no CR and no NUL";
    }
    if (clpp::detail::normalize_lines(text) != text) {
        return "the lines of the text are normalized";
    }
    const clpp::detail::outline pasted{text};
    for (const clpp::detail::logical_line& line : pasted.directives) {
        if (line.is("include") && (line.header().empty() || (folder / line.header()).is_file())) {
            return "no include of a known file is left";
        }
        const std::string_view before{text.data(), line.end};
        if (std::cmp_not_equal(line.last_number, std::ranges::count(before, '\n'))) {
            return "the scanner counts every line";
        }
    }
    return pasted.obstacle.empty() ? "" : "a pasted text needs no preprocessor of its own";
}

/// `input` is the files "a", "b" and "c", with the byte 1 between them.
inline std::string_view check_includes(std::string_view input) {
    using clpp::detail::file_location;
    const auto files = std::make_shared<clpp::detail::file_table>();
    for (const char* name : {"a", "b", "c"}) {
        files->files[name] = clpp::detail::take_until(input, '\1');
    }
    const file_location folder = file_location::in(files, "");
    std::shared_ptr<const clpp::detail::source_state> made;
    try {
        made = clpp::detail::make_source_state({file_location::in(files, "a"), {folder}, "test"},
                                               "test");
    } catch (const clpp::error& refusal) {
        return refusal.code() == CL_INVALID_VALUE ? "" : "a refusal has its code";
    }
    const std::string& log = files->files["c"];
    if (clpp::detail::translate_log(log, made->text).empty() != log.empty()) {
        return "a log is never lost";
    }
    if (!clpp::detail::paster::paste(made->parts, "", "test").obstacle.empty()) {
        return made->text.ends_with(made->parts[0]->files[0].text)
                   ? ""
                   : "a text that is not pasted stays as it is";
    }
    return check_pasted(made->text, folder);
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
