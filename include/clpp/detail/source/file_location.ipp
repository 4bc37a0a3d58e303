// Files and folders, on disk or embedded in the program.
#pragma once

#include <clpp/detail/base/digest.ipp>
#include <clpp/detail/files/files.ipp>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace clpp::detail {

inline constexpr std::size_t largest_source = std::size_t{64} << 20U;

/// The part of a file system that is embedded in a program. All paths start from one folder.
struct file_table {
    std::string base;                         ///< That folder's path from the top of the project.
    std::map<std::string, std::string> files; ///< The bytes for each real path.
    std::map<std::string, std::string> links; ///< The real path for each symbolic link.
    std::vector<std::string> folders;         ///< Those to search.

    /// `path` without links and dots, as an operating system would follow it.
    [[nodiscard]] std::string real_path(const fs::path& path) const {
        std::string real = ".";
        for (const fs::path& step : path) {
            real = to_text((to_path(real) / step).lexically_normal());
            if (real.size() > 1 && real.ends_with('/')) {
                real.pop_back();
            }
            if (const auto link = links.find(real); link != links.end()) {
                real = link->second;
            }
        }
        return real;
    }
};

struct file_location {
    std::shared_ptr<const file_table> table; ///< None stands for the disk.
    std::string name;                        ///< As messages give it.
    fs::path path; ///< On disk it is absolute: the current folder may change.

    static file_location on_disk(const std::string& name) {
        return {nullptr, name, name.empty() ? absolute_path(".") : absolute_path(to_path(name))};
    }

    static file_location in(std::shared_ptr<const file_table> table, const std::string& name) {
        return {std::move(table), name, to_path(name)};
    }

    [[nodiscard]] file_location folder() const {
        return {table, to_text(to_path(name).remove_filename()), path.parent_path()};
    }

    /// The file in this folder for a `header`, which has its quotes or brackets.
    [[nodiscard]] file_location operator/(std::string_view header) const {
        std::string spelled{header.substr(1, header.size() - 2)};
        std::replace(spelled.begin(), spelled.end(), '\\', '/'); // As written on Windows.
        return {table, to_text(to_path(name) / to_path(spelled)), path / to_path(spelled)};
    }

    [[nodiscard]] bool is_file() const {
        std::error_code absent;
        return table ? table->files.contains(table->real_path(path))
                     : fs::is_regular_file(path, absent);
    }

    /// The same text for all paths to one file, and another for any other file.
    [[nodiscard]] std::string identity() const {
        if (table) { // Libraries from different projects may each embed a "util.h".
            const std::string real = table->real_path(path);
            const auto file = table->files.find(real);
            return concat({to_text((to_path(table->base) / to_path(real)).lexically_normal()), " ",
                           file != table->files.end() ? digest(file->second) : 0U});
        }
        std::error_code failure;
        const fs::path real = fs::canonical(path, failure);
#ifdef _WIN32
        return lowercase(to_text(failure ? path : real));
#else
        return to_text(failure ? path : real);
#endif
    }

    /// Returns why the file cannot be read, or else nothing.
    std::string read(std::string& bytes) const {
        if (!table) {
            return read_file(path, largest_source, bytes);
        }
        const auto file = table->files.find(table->real_path(path));
        if (file == table->files.end()) {
            return "it is not embedded";
        }
        bytes = file->second;
        return {};
    }
};

/// The locations of `names` in `table`, or with NULL on disk.
inline std::vector<file_location> locate_all(const std::shared_ptr<const file_table>& table,
                                             const std::vector<std::string>& names) {
    std::vector<file_location> all;
    all.reserve(names.size());
    for (const std::string& name : names) {
        all.push_back(table ? file_location::in(table, name) : file_location::on_disk(name));
    }
    return all;
}

} // namespace clpp::detail
