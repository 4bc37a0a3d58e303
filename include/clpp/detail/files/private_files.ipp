// Files and folders for the user alone. The standard library cannot tell a file's owner, nor
// create one with a given mode, so these are system calls. On Windows a file inherits the access
// list of its folder, and there is nothing to set or check.
#pragma once

#include <clpp/detail/base/digest.ipp>
#include <clpp/detail/files/files.ipp>

#include <chrono>
#include <new>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace clpp::detail {

/// Whether the file belongs to the user or to root, and is not for everyone to write.
inline bool is_trusted([[maybe_unused]] const fs::path& file) noexcept {
#ifdef _WIN32
    return true;
#else
    struct stat found{};
    return ::stat(file.c_str(), &found) == 0 &&
           (found.st_uid == ::geteuid() || found.st_uid == 0) && (found.st_mode & S_IWOTH) == 0;
#endif
}

/// Sixteen hexadecimal digits that differ between threads, by the address of a local, and between
/// processes, by the time. <random> is slow to compile, and clashes with Windows's `min` macro.
inline std::string unique_name() {
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    return hex_digits(digest(concat({now, " ", reinterpret_cast<std::uintptr_t>(&now)})), 16);
}

/// Makes one folder. It is an error if the name is taken.
inline std::error_code make_private_folder(const fs::path& folder) noexcept {
#ifdef _WIN32
    std::error_code failure;
    return fs::create_directory(folder, failure) || failure
               ? failure
               : std::make_error_code(std::errc::file_exists);
#else
    return {::mkdir(folder.c_str(), S_IRWXU) == 0 ? 0 : errno, std::generic_category()};
#endif
}

/// Makes `folder` and the missing ones above it. Returns why it cannot, or else nothing.
inline std::string make_private_folders(const fs::path& folder) {
    std::error_code failure;
    fs::path reached;
    for (const fs::path& step : folder) {
        // Only the last step must succeed: a drive or a share cannot be made, and need not be.
        failure = make_private_folder(reached /= step);
    }
    return !failure || failure == std::errc::file_exists ? "" : failure.message();
}

/// Removes a folder with all in it, once `path` is set. Links are removed, not followed.
struct temporary_folder {
    fs::path path;

    temporary_folder() = default;
    temporary_folder(const temporary_folder&) = delete;
    temporary_folder& operator=(const temporary_folder&) = delete;
    ~temporary_folder() {
        try {
            std::error_code ignored;
            fs::remove_all(path, ignored);
        } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the files stay.
        }
    }
};

/// Writes a new file. Returns why it cannot, or else nothing.
inline std::string write_private_file(const fs::path& path, std::string_view bytes) {
#ifdef _WIN32
    std::ofstream file{path, std::ios::binary};
    file << bytes;
    file.close();
    return file ? "" : errno_text();
#else
    const int file =
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return errno_text();
    }
    for (ssize_t written = 0;
         !bytes.empty() && (written = ::write(file, bytes.data(), bytes.size())) > 0;) {
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return ::close(file) == 0 && bytes.empty() ? "" : errno_text();
#endif
}

} // namespace clpp::detail
