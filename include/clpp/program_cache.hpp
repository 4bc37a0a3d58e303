/// @file
/// A cache of built programs on disk.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/cache_stats.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/cache/cache_store.hpp>
#include <clpp/detail/files/files.hpp>
#include <clpp/detail/files/path.hpp>
#include <clpp/detail/lazy.hpp>
#include <clpp/detail/shared.hpp>
#include <clpp/program.hpp>
#include <clpp/source.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace clpp {

/// Keeps built programs on disk, for any number of threads and processes at once.
///
/// It never gives stale or damaged code, and trouble with it never fails a build: `stats()` tells
/// of that. Copies of a cache are the same cache.
class program_cache {
public:
    /// The size limit unless another is given: 1 GiB.
    static constexpr std::uint64_t default_size_limit = std::uint64_t{1} << 30U;

    /// A cache in `default_folder()`.
    CLPP_DETAIL_LAZY
    program_cache() : program_cache{default_folder()} {}

    /// A cache in `folder`, which is made when needed. The entries that were used longest ago go
    /// when all of them take more than `size_limit` bytes. With an empty path nothing is kept.
    template <detail::path_like Path>
    explicit program_cache(const Path& folder, std::uint64_t size_limit = default_size_limit)
        : store_{detail::shared<store>::make(detail::path{folder}.text, size_limit)} {}

    /// Another handle to the same cache. There is no move, so none is ever empty.
    program_cache(const program_cache&) = default;
    /// Makes this a handle to another cache.
    program_cache& operator=(const program_cache&) = default;
    /// The last copy calls `flush()`.
    ~program_cache() = default;

    /// `clpp` in the platform's folder for the user's caches; empty if there is none.
    [[nodiscard]] static std::string default_folder() {
        const std::string home = detail::os::cache_home();
        return home.empty() ? home : detail::join_path(home, "clpp");
    }

    /// A program built for all devices of `ctx`, from an entry if there is one. Throws what
    /// `program::build` throws.
    CLPP_DETAIL_LAZY
    [[nodiscard]] program build(const context& ctx, const source& code,
                                const build_options& options = {}) const {
        return store_->build(ctx, code, code.text(), options);
    }

    /// The same, for OpenCL C text.
    CLPP_DETAIL_LAZY
    [[nodiscard]] program build(const context& ctx, std::string_view text,
                                const build_options& options = {}) const {
        return store_->build(ctx, text, detail::concat({text}), options);
    }

    /// Writes the entries that are still to be written. Only PoCL's wait, because they cost
    /// seconds; call this when you have time, on any thread.
    CLPP_DETAIL_LAZY
    void flush() const noexcept { store_->flush(); }

    /// What has happened so far.
    CLPP_DETAIL_LAZY
    [[nodiscard]] cache_stats stats() const { return store_->stats(); }

    /// The folder's absolute path, in UTF-8.
    CLPP_DETAIL_LAZY
    [[nodiscard]] const std::string& folder() const noexcept { return store_->folder(); }

private:
    using store = detail::cache_store<program>;

    detail::shared<store> store_;
};

} // namespace clpp
