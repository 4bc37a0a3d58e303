// Included files from the file system.
#pragma once

#include <clpp/detail/files/files.hpp>
#include <clpp/detail/files/path.hpp>
#include <clpp/detail/source/expander.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

/// A `file_provider` that searches as C compilers do: beside the including file for a name in
/// quotes, then in `folders`.
struct disk_files {
    const std::vector<std::string>& folders;

    [[nodiscard]] std::string find(const std::string& includer, std::string_view header) const {
        std::string name = concat({header.substr(1, header.size() - 2)});
        for (char& c : name) {
            c = c == '\\' ? '/' : c; // As written on Windows.
        }
        std::string path;
        const auto is_in = [&](std::string_view folder) {
            file_facts facts;
            path = join_path(folder, name);
            return os::inspect(path, facts) && facts.is_file;
        };
        if ((is_absolute(name) || (header[0] == '"' && !includer.empty())) &&
            is_in(folder_of(includer))) {
            return path;
        }
        for (const std::string& folder : folders) {
            if (is_in(folder)) {
                return path;
            }
        }
        return {};
    }

    static std::string identify(const std::string& path) { return os::canonical(path); }

    static std::string read(const std::string& path, std::string& bytes) {
        return read_file(path, largest_source, bytes);
    }
};

/// The file at `path`, with the includes that its own folder and `folders` can supply.
template <file_provider Files = disk_files>
expansion load_from(const std::vector<std::string>& folders, const std::string& path) {
    return expander<Files>{Files{folders}, "clpp::load_source"}.expand_file(path);
}

/// `text` with the includes that `folders` can supply.
template <file_provider Files = disk_files>
expansion include_from(const std::vector<std::string>& folders, std::string_view text,
                       const char* call) {
    return expander<Files>{Files{folders}, call}.expand_text(text);
}

} // namespace clpp::detail
