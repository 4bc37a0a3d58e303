// Adds to an entry what a kernel finds out about its parameters, when the entry is written already.
#pragma once

#include <clpp/detail/cache/cache_entry.hpp>
#include <clpp/detail/cache/cache_folder.hpp>
#include <clpp/detail/files/private_files.hpp>
#include <clpp/detail/program/parameter_notes.hpp>

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

namespace clpp::detail {

/// Returns why the file at `path` is no entry for `key`, or else nothing.
inline std::string load_entry(const fs::path& path, std::string_view key, cache_entry& entry) {
    std::string bytes;
    if (std::string problem = read_trusted(path, bytes); !problem.empty()) {
        return problem;
    }
    const char* const damage = read_entry(bytes, entry);
    return damage != nullptr ? damage : entry.key != key ? "it is another program's" : "";
}

/// It needs no `program_cache`, as a program may outlive that.
class entry_keeper final : public facts_keeper {
public:
    entry_keeper(fs::path folder, std::string key, std::uint64_t size_limit) noexcept
        : folder_{std::move(folder)}, key_{std::move(key)}, size_limit_{size_limit} {}

    void keep(const parameter_facts& facts) const noexcept override try {
        const std::string name = entry_name(key_);
        if (cache_entry entry;
            !folder_.empty() && load_entry(folder_ / name, key_, entry).empty()) {
            entry.signatures = facts.signatures;
            entry.types = facts.types;
            if (const std::string bytes = write_entry(entry); bytes.size() <= size_limit_) {
                write_into(folder_, name, bytes);
            }
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the next run asks again.
    }

private:
    fs::path folder_;
    std::string key_;
    std::uint64_t size_limit_;
};

} // namespace clpp::detail
