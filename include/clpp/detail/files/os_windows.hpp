// The wide file calls of Windows's C library, which need no <windows.h>. files.hpp says what each
// function promises.
#pragma once

#ifdef _WIN32

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/unicode.hpp>
#include <clpp/detail/files/file_facts.hpp>
#include <clpp/detail/files/path.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <sys/stat.h>
#include <sys/utime.h>

namespace clpp::detail::os {
CLPP_DETAIL_ALLOW_DEPRECATED_BEGIN // MSVC prefers its own _s functions.

inline std::wstring widen(std::string_view text) {
    std::wstring wide;
    while (!text.empty()) {
        const char32_t code = take_code_point(text);
        if (code < 0x10000) {
            wide += static_cast<wchar_t>(code);
        } else {
            wide += static_cast<wchar_t>(0xD800 + ((code - 0x10000) >> 10U));
            wide += static_cast<wchar_t>(0xDC00 + (code & 0x3FFU));
        }
    }
    return wide;
}

inline std::string narrow(std::wstring_view wide) {
    return wide_to_utf8({reinterpret_cast<const char*>(wide.data()), 2 * wide.size()}, 2, false);
}

inline bool inspect(const std::string& path, file_facts& facts) {
    struct _stat64 found{};
    if (::_wstat64(widen(path).c_str(), &found) != 0) {
        return false;
    }
    facts = {.is_file = (found.st_mode & _S_IFMT) == _S_IFREG,
             .is_folder = (found.st_mode & _S_IFMT) == _S_IFDIR,
             .is_trusted = true, // Files inherit the access list of their folder.
             .size = static_cast<std::uint64_t>(found.st_size),
             .modified = static_cast<double>(found.st_mtime)};
    return true;
}

inline std::FILE* open_to_read(const std::string& path) {
    return ::_wfopen(widen(path).c_str(), L"rbN");
}

inline std::FILE* create_private(const std::string& path) {
    const int descriptor =
        ::_wopen(widen(path).c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
                 _S_IREAD | _S_IWRITE);
    std::FILE* file = descriptor >= 0 ? ::_fdopen(descriptor, "wb") : nullptr;
    if (descriptor >= 0 && file == nullptr) {
        ::_close(descriptor);
    }
    return file;
}

inline bool make_private_folder(const std::string& path) {
    return ::_wmkdir(widen(path).c_str()) == 0;
}

inline bool remove(const std::string& path) { return ::_wremove(widen(path).c_str()) == 0; }

// _wrename replaces nothing, so for a moment there may be no file, but never half of one.
inline bool replace(const std::string& from, const std::string& to) {
    const auto rename = [&] { return ::_wrename(widen(from).c_str(), widen(to).c_str()) == 0; };
    return rename() || (remove(to) && rename());
}

inline void touch(const std::string& path) { ::_wutime64(widen(path).c_str(), nullptr); }

template <std::invocable<std::string_view> Visit>
void list(const std::string& folder, const Visit& visit) {
    struct listing {
        std::intptr_t search;
        ~listing() { ::_findclose(search); }
    };
    struct _wfinddata64_t entry{};
    const std::intptr_t search = ::_wfindfirst64(widen(join_path(folder, "*")).c_str(), &entry);
    if (search != -1) {
        const listing opened{search};
        do {
            visit(narrow(entry.name));
        } while (::_wfindnext64(opened.search, &entry) == 0);
    }
}

inline std::string absolute(const std::string& path) {
    struct allocated {
        wchar_t* text;
        ~allocated() { std::free(text); }
    };
    const allocated resolved{::_wfullpath(nullptr, widen(path).c_str(), 0)};
    return resolved.text != nullptr ? narrow(resolved.text) : path;
}

inline std::string canonical(const std::string& path) { return lowercase(absolute(path)); }

inline std::string cache_home() {
    const wchar_t* folder = ::_wgetenv(L"LOCALAPPDATA");
    return folder != nullptr ? narrow(folder) : "";
}

inline long process_id() noexcept { return ::_getpid(); }

CLPP_DETAIL_ALLOW_DEPRECATED_END
} // namespace clpp::detail::os

#endif
