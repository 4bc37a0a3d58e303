// Included files from the file system.
#pragma once

#include <clpp/detail/files/files.hpp>
#include <clpp/detail/source/expander.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace clpp::detail {

/// Searches as C compilers do: beside the including file for a name in quotes, then in `folders`.
class disk_files final : public file_provider {
public:
    explicit disk_files(const std::vector<std::string>& folders) noexcept : folders_{folders} {}

    std::string find(const std::string& includer, std::string_view header) override {
        std::string spelled{header.substr(1, header.size() - 2)};
        std::replace(spelled.begin(), spelled.end(), '\\', '/'); // As written on Windows.
        const fs::path name = to_path(spelled);
        std::error_code absent;
        if (name.has_root_path() || (header[0] == '"' && !includer.empty())) {
            const fs::path beside = to_path(includer).remove_filename() / name;
            if (fs::is_regular_file(beside, absent)) {
                return to_text(beside);
            }
        }
        for (const std::string& folder : folders_) {
            if (const fs::path file = to_path(folder) / name; fs::is_regular_file(file, absent)) {
                return to_text(file);
            }
        }
        return {};
    }

    std::string identify(const std::string& path) override {
        std::error_code failure;
        const std::string real = to_text(fs::canonical(to_path(path), failure));
#ifdef _WIN32
        return lowercase(failure ? path : real);
#else
        return failure ? path : real;
#endif
    }

    std::string read(const std::string& path, std::string& bytes) override {
        return read_file(to_path(path), largest_source, bytes);
    }

private:
    const std::vector<std::string>& folders_;
};

} // namespace clpp::detail
