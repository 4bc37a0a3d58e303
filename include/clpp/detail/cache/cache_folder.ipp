// The cache's files. Processes share them without a lock: a file appears whole, by renaming, and
// whoever finds one missing builds it.
#pragma once

#include <clpp/detail/base/environment.hpp>
#include <clpp/detail/cache/cache_entry.ipp>
#include <clpp/detail/files/private_files.ipp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace clpp::detail {

inline constexpr std::string_view entry_suffix = ".clpp";
inline constexpr std::string_view temporary_suffix = ".clpp-tmp";

/// The user's folder for caches, or nothing.
inline fs::path cache_home() {
#ifdef _WIN32
    CLPP_DETAIL_ALLOW_DEPRECATED_BEGIN // MSVC deprecates _wgetenv.
    const wchar_t* const folder = ::_wgetenv(L"LOCALAPPDATA");
    CLPP_DETAIL_ALLOW_DEPRECATED_END
    return folder != nullptr ? folder : L"";
#else
    const fs::path home = environment("HOME");
#ifdef __APPLE__
    return home.is_absolute() ? home / "Library/Caches" : "";
#else
    const fs::path chosen = environment("XDG_CACHE_HOME");
    return chosen.is_absolute() ? chosen : home.is_absolute() ? home / ".cache" : "";
#endif
#endif
}

inline std::string entry_name(std::string_view key) {
    return concat({hex_digits(digest(key), 16), entry_suffix});
}

/// Whether `name` is sixteen hexadecimal digits and `suffix`. No other file is ever removed.
constexpr bool is_own_name(std::string_view name, std::string_view suffix) noexcept {
    return name.find_first_not_of("0123456789abcdef") == 16 && name.substr(16) == suffix;
}

/// Reads an entry's file. Returns why it cannot or must not, or else nothing.
inline std::string read_trusted(const fs::path& file, std::string& bytes) {
    std::error_code ignored;
    return !fs::is_regular_file(file, ignored) ? "it is not a file"
           : !is_trusted(file)                 ? "another user could have written it"
                                               : read_file(file, largest_entry, bytes);
}

/// Makes an entry the last that `trim` would remove.
inline void mark_as_used(const fs::path& file) noexcept {
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
}

/// Returns why `bytes` could not be written as the entry `name`, or else nothing.
inline std::string write_into(const fs::path& folder, std::string_view name,
                              std::string_view bytes) {
    const fs::path file = folder / name;
    const fs::path temporary = folder / concat({unique_name(), temporary_suffix});
    std::string problem = write_private_file(temporary, bytes);
    std::error_code failure;
    if (problem.empty()) {
        fs::rename(temporary, file, failure);
        if (!failure) {
            return {};
        }
        problem = failure.message();
    }
    fs::remove(temporary, failure);
    return concat({"cannot write to \"", to_text(folder), "\": ", problem});
}

/// Removes the entries that were used longest ago, other than `spared`, until the rest fit into
/// `limit` bytes, and what killed writers have left. Returns how many entries it removed.
inline std::size_t trim(const fs::path& folder, std::uint64_t limit, std::string_view spared) {
    struct candidate {
        fs::file_time_type last_used;
        std::uint64_t size;
        std::string name;
    };
    const auto abandoned_before = fs::file_time_type::clock::now() - std::chrono::hours{1};
    std::vector<candidate> entries;
    std::uint64_t total = 0;
    std::error_code gone; // Other processes remove files too.
    for (const fs::directory_entry& file : fs::directory_iterator{folder, gone}) {
        candidate found{file.last_write_time(gone), file.file_size(gone),
                        to_text(file.path().filename())};
        if (gone) {
            continue;
        }
        if (is_own_name(found.name, temporary_suffix) && found.last_used < abandoned_before) {
            fs::remove(file, gone);
        } else if (is_own_name(found.name, entry_suffix)) {
            total += found.size;
            if (found.name != spared) {
                entries.push_back(std::move(found));
            }
        }
    }
    std::size_t removed = 0;
    const auto is_newer = [](const candidate& a, const candidate& b) {
        return a.last_used > b.last_used;
    };
    for (std::sort(entries.begin(), entries.end(), is_newer); total > limit && !entries.empty();
         entries.pop_back()) {
        removed += fs::remove(folder / entries.back().name, gone) ? 1U : 0U;
        total -= entries.back().size;
    }
    return removed;
}

} // namespace clpp::detail
