// Paths in UTF-8, and whole files.
#pragma once

#include <clpp/detail/base/text.hpp>

#include <array>
#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

namespace clpp::detail {

namespace fs = std::filesystem;

/// The path that UTF-8 text means, whatever the code page of Windows is.
inline fs::path to_path(std::string_view text) {
#ifdef _WIN32
    return std::u8string(text.begin(), text.end());
#else
    return text;
#endif
}

inline std::string to_text(const fs::path& path) {
#ifdef _WIN32
    const std::u8string units = path.generic_u8string();
    return {units.begin(), units.end()};
#else
    return path.native();
#endif
}

/// `path` in a form that stays right when the current folder changes.
inline fs::path absolute_path(const fs::path& path) {
    std::error_code failure;
    const fs::path whole = fs::absolute(path.empty() ? "." : path, failure);
    return failure ? path : whole;
}

inline std::string errno_text() { return std::generic_category().message(errno); }

/// Reads at most `limit` bytes, from a pipe too. Returns why it cannot, or else nothing.
inline std::string read_file(const fs::path& path, std::size_t limit, std::string& bytes) {
    std::error_code failure;
    if (fs::is_directory(path, failure) || failure) {
        return failure ? failure.message() : "it is a folder";
    }
    const auto too_large = [&] { return concat({"it is larger than ", limit >> 20U, " MiB"}); };
    bytes.clear();
    if (const auto size = fs::file_size(path, failure); !failure) {
        if (size > limit) {
            return too_large();
        }
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::ifstream file{path, std::ios::binary};
    for (std::array<char, 16384> chunk; file && bytes.size() <= limit;) {
        file.read(chunk.data(), chunk.size());
        bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    }
    return bytes.size() > limit ? too_large() : file.eof() ? "" : errno_text();
}

} // namespace clpp::detail
