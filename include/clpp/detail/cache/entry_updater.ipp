// Adds the resolved types of a program's kernels to a cache entry that is written already.
#pragma once

#include <clpp/detail/cache/cache_folder.ipp>
#include <clpp/detail/program/parameter_resolver.ipp>

#include <exception>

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

/// This does not refer to the `program_cache`, because a program may outlive its cache.
class entry_updater final : public parameter_store {
public:
    entry_updater(fs::path folder, std::string key, std::uint64_t size_limit) noexcept
        : folder_{std::move(folder)}, key_{std::move(key)}, size_limit_{size_limit} {}

    void save(const resolved_parameters& answers) const noexcept override try {
        const std::string name = entry_name(key_);
        if (cache_entry entry;
            !folder_.empty() && load_entry(folder_ / name, key_, entry).empty()) {
            entry.signatures = answers.signatures;
            entry.types = answers.types;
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
