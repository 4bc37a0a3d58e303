// The cache's files. Processes share them without a lock: a file appears whole, by renaming, and
// whoever finds one missing builds it.
#pragma once

#include <clpp/detail/base/digest.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/cache/cache_entry.hpp>
#include <clpp/detail/files/files.hpp>
#include <clpp/detail/lazy.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

inline constexpr std::string_view entry_suffix = ".clpp";
inline constexpr std::string_view temporary_suffix = ".clpp-tmp";

inline std::string entry_name(std::string_view key) {
    return concat({hex_word(digest(key)), entry_suffix});
}

/// Whether `name` is sixteen hexadecimal digits and `suffix`. No other file is ever removed.
constexpr bool is_own_name(std::string_view name, std::string_view suffix) noexcept {
    return name.find_first_not_of("0123456789abcdef") == 16 && name.substr(16) == suffix;
}

/// Returns why `bytes` could not be written as the entry `name`, or else nothing.
CLPP_DETAIL_LAZY
std::string write_into(const std::string& folder, std::string_view name, std::string_view bytes) {
    // The address tells threads apart, and the time processes of different containers.
    const std::string unique = concat({name, os::process_id(), " ", std::time(nullptr), " ",
                                       reinterpret_cast<std::uintptr_t>(&name)});
    const std::string temporary = concat({hex_word(digest(unique)), temporary_suffix});
    const std::string problem =
        write_file(join_path(folder, name), join_path(folder, temporary), bytes);
    return problem.empty() ? problem : concat({"cannot write to \"", folder, "\": ", problem});
}

/// Removes the entries that were used longest ago, other than `spared`, until the rest fit into
/// `limit` bytes, and what killed writers have left. Returns how many entries it removed.
template <std::unsigned_integral Size>
std::size_t trim(const std::string& folder, Size limit, std::string_view spared) {
    constexpr double abandoned_after_seconds = 3600;
    struct candidate {
        double last_used;
        Size size;
        std::size_t name;
    };
    std::vector<std::string> paths;
    std::vector<candidate> entries;
    Size total = 0;
    os::list(folder, [&](std::string_view name) {
        const bool is_entry = is_own_name(name, entry_suffix);
        std::string path = join_path(folder, name);
        file_facts facts;
        if (!(is_entry || is_own_name(name, temporary_suffix)) || !os::inspect(path, facts) ||
            !facts.is_file) {
            return;
        }
        total += is_entry ? facts.size : 0;
        if (is_entry && name != spared) {
            entries.push_back({facts.modified, facts.size, paths.size()});
            paths.push_back(std::move(path));
        } else if (!is_entry && static_cast<double>(std::time(nullptr)) - facts.modified >
                                    abandoned_after_seconds) {
            os::remove(path);
        }
    });
    if (total <= limit || entries.empty()) {
        return 0;
    }
    std::qsort(entries.data(), entries.size(), sizeof(candidate), [](const void* a, const void* b) {
        const double later_by = static_cast<const candidate*>(a)->last_used -
                                static_cast<const candidate*>(b)->last_used;
        return later_by < 0 ? -1 : later_by > 0 ? 1 : 0;
    });
    std::size_t removed = 0;
    for (std::size_t i = 0; i < entries.size() && total > limit; ++i) {
        // If it fails, another process was quicker, and the room is there all the same.
        removed += os::remove(paths[entries[i].name]) ? 1U : 0U;
        total -= entries[i].size;
    }
    return removed;
}

} // namespace clpp::detail
