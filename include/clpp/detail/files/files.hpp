// Whole files and folders. Those functions that can fail return the reason, or else nothing.
//
// They stand on these functions in `os`, which set errno when they return false or NULL:
//   inspect(path, facts)       follows links
//   open_to_read(path)         in binary mode, not inherited by child processes
//   create_private(path)       likewise, to write; fails if the file exists
//   make_private_folder(path), remove(path), list(folder, visit), process_id()
//   replace(from, to)          renames, so that no reader sees half a file
//   touch(path)                sets the time of modification to now
//   absolute(path)             stays right when the current folder changes
//   canonical(path)            the same text for all paths to one file
//   cache_home()               the user's folder for caches, or nothing
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/files/file_facts.hpp>
#include <clpp/detail/files/os_posix.hpp>
#include <clpp/detail/files/os_windows.hpp>
#include <clpp/detail/files/path.hpp>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>

namespace clpp::detail {

CLPP_DETAIL_COLD inline std::string errno_text() {
    CLPP_DETAIL_ALLOW_DEPRECATED_BEGIN
    return std::strerror(errno); // NOLINT(concurrency-mt-unsafe): constant for known codes.
    CLPP_DETAIL_ALLOW_DEPRECATED_END
}

/// Reads at most `limit` bytes, from a pipe too.
inline std::string read_file(const std::string& path, std::size_t limit, std::string& bytes) {
    file_facts facts;
    if (!os::inspect(path, facts)) {
        return errno_text();
    }
    if (facts.is_folder) {
        return "it is a folder";
    }
    const auto too_large = [&] { return concat({"it is larger than ", limit >> 20U, " MiB"}); };
    if (facts.size > limit) {
        return too_large();
    }
    std::FILE* const file = os::open_to_read(path);
    if (file == nullptr) {
        return errno_text();
    }
    const struct closer {
        std::FILE* file;
        ~closer() { std::fclose(file); }
    } at_return{file};

    std::size_t size = 0;
    for (auto room = static_cast<std::size_t>(facts.size) + 1;; room *= 2) {
        bytes.resize(room > limit ? limit + 1 : room);
        size += std::fread(&bytes[size], 1, bytes.size() - size, file);
        if (size > limit) {
            return too_large();
        }
        if (size < bytes.size()) {
            bytes.resize(size);
            return std::ferror(file) != 0 ? errno_text() : "";
        }
    }
}

/// Writes `temporary`, then renames it to `path`. Leaves nothing behind if that fails.
inline std::string write_file(const std::string& path, const std::string& temporary,
                              std::string_view bytes) {
    std::FILE* const file = os::create_private(temporary);
    if (file == nullptr) {
        return errno_text();
    }
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (std::fclose(file) == 0 && written && os::replace(temporary, path)) {
        return {};
    }
    const int cause = errno;
    os::remove(temporary);
    errno = cause;
    return errno_text();
}

/// Makes `folder` and the missing ones above it, for the user alone.
inline std::string make_folders(const std::string& folder) {
    for (std::size_t end = 0; end != std::string::npos;) {
        end = folder.find_first_of(path_separators.data(), end + 1);
        // Only the last one counts: a drive or a share cannot be made, and need not be.
        if (!os::make_private_folder(folder.substr(0, end)) && errno != EEXIST &&
            end == std::string::npos) {
            return errno_text();
        }
    }
    return {};
}

} // namespace clpp::detail
