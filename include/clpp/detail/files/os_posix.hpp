// The file calls of POSIX. files.hpp says what each function promises.
#pragma once

#ifndef _WIN32

#include <clpp/detail/base/environment.hpp>
#include <clpp/detail/files/file_facts.hpp>
#include <clpp/detail/files/path.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace clpp::detail::os {

inline bool inspect(const std::string& path, file_facts& facts) noexcept {
    struct stat found{};
    if (::stat(path.c_str(), &found) != 0) {
        return false;
    }
#ifdef __APPLE__
    const timespec modified = found.st_mtimespec;
#else
    const timespec modified = found.st_mtim;
#endif
    facts = {.is_file = S_ISREG(found.st_mode),
             .is_folder = S_ISDIR(found.st_mode),
             .is_trusted = (found.st_uid == ::geteuid() || found.st_uid == 0) &&
                           (found.st_mode & S_IWOTH) == 0,
             .size = static_cast<std::uint64_t>(found.st_size),
             .modified = static_cast<double>(modified.tv_sec) +
                         static_cast<double>(modified.tv_nsec) / 1e9};
    return true;
}

inline std::FILE* open_to_read(const std::string& path) noexcept {
    return std::fopen(path.c_str(), "rbe");
}

inline std::FILE* create_private(const std::string& path) noexcept {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    std::FILE* file = descriptor >= 0 ? ::fdopen(descriptor, "wb") : nullptr;
    if (descriptor >= 0 && file == nullptr) {
        ::close(descriptor);
    }
    return file;
}

inline bool make_private_folder(const std::string& path) noexcept {
    return ::mkdir(path.c_str(), 0700) == 0;
}

inline bool replace(const std::string& from, const std::string& to) noexcept {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

inline bool remove(const std::string& path) noexcept { return ::unlink(path.c_str()) == 0; }

inline void touch(const std::string& path) noexcept {
    ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
}

template <std::invocable<std::string_view> Visit>
void list(const std::string& folder, const Visit& visit) {
    struct listing {
        DIR* stream;
        ~listing() { ::closedir(stream); }
    };
    if (DIR* stream = ::opendir(folder.c_str())) {
        const listing opened{stream};
        while (const dirent* entry = ::readdir(opened.stream)) {
            visit(std::string_view{entry->d_name});
        }
    }
}

inline std::string canonical(const std::string& path) {
    struct allocated {
        char* text;
        ~allocated() { std::free(text); }
    };
    const allocated resolved{::realpath(path.c_str(), nullptr)};
    return resolved.text != nullptr ? resolved.text : path.c_str();
}

inline std::string absolute(const std::string& path) { return join_path(canonical("."), path); }

inline std::string cache_home() {
    const std::string_view home = environment("HOME");
#ifdef __APPLE__
    return is_absolute(home) ? join_path(home, "Library/Caches") : "";
#else
    const std::string_view chosen = environment("XDG_CACHE_HOME");
    return is_absolute(chosen) ? concat({chosen})
           : is_absolute(home) ? join_path(home, ".cache")
                               : "";
#endif
}

inline long process_id() noexcept { return ::getpid(); }

} // namespace clpp::detail::os

#endif
