/// @file
/// A cache of built programs on disk.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/cache_stats.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/cache/exit_hook.hpp>
#include <clpp/detail/files/path_parameter.hpp>
#include <clpp/program.hpp>
#include <clpp/source.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace clpp {
namespace detail {

class cache_store;

/// Flushes every cache of the program.
void flush_caches() noexcept;

} // namespace detail

/// Keeps built programs on disk, for any number of threads and processes at once.
///
/// It never gives stale or damaged code, and trouble with it never fails a build: `stats()` tells
/// of that. Copies of a cache are the same cache.
///
/// @code{.cpp}
/// const clpp::program_cache cache; // In the user's folder for caches.
/// const clpp::program prog = cache.build(ctx, "kernel void k(global int* x) { *x = 1; }");
/// @endcode
class program_cache {
public:
    /// The size limit unless another is given: 1 GiB.
    static constexpr std::uint64_t default_size_limit = std::uint64_t{1} << 30U;

    /// A cache in `default_folder()`.
    program_cache() = default;

    /// A cache in a folder of your choice.
    ///
    /// @param folder UTF-8 text or a `std::filesystem::path`. It is made when needed. With an empty
    ///        path nothing is kept.
    /// @param size_limit When the entries take more bytes, those that were used longest ago go.
    /// @throws argument_error if the path goes on after a NUL.
    ///
    /// @code{.cpp}
    /// const clpp::program_cache cache{"kernel-cache", 64 << 20};
    /// @endcode
    template <detail::path_like Path>
    explicit program_cache(const Path& folder, std::uint64_t size_limit = default_size_limit)
        : store_{open(detail::path_text{folder}.text, size_limit)} {}

    /// Another handle to the same cache. There is no move, so none is ever empty.
    program_cache(const program_cache&) = default;
    /// Makes this a handle to another cache.
    program_cache& operator=(const program_cache&) = default;
    /// The last copy calls `flush()`.
    ~program_cache() = default;

    /// `clpp` in the platform's folder for the user's caches; empty if there is none.
    [[nodiscard]] static std::string default_folder();

    /// A program that is built for all devices of `ctx`, from an entry if there is one.
    ///
    /// @param ctx The context whose devices will run it.
    /// @param code A source, or a braced list of them.
    /// @param options A `build_options`, or the driver's options as text.
    /// @throws build_error as `program::build` does.
    ///
    /// @code{.cpp}
    /// const clpp::program_cache cache;
    /// const clpp::kernel blur{cache.build(ctx, clpp::load_source("blur.cl"), "-DR=3"), "blur"};
    /// @endcode
    [[nodiscard]] program build(const context& ctx, const source& code,
                                const build_options& options = {}) const;

    /// The same, for OpenCL C text.
    [[nodiscard]] program build(const context& ctx, std::string_view text,
                                const build_options& options = {}) const;

    /// Writes the entries that are still to be written: those of a driver that takes seconds to
    /// hand over a binary. Call this when you have time, on any thread.
    void flush() const noexcept;

    /// What has happened so far.
    [[nodiscard]] cache_stats stats() const;

    /// The folder's absolute path, in UTF-8.
    [[nodiscard]] const std::string& folder() const noexcept;

private:
    static std::shared_ptr<detail::cache_store> open(const std::string& folder,
                                                     std::uint64_t size_limit);

    std::shared_ptr<detail::cache_store> store_ = open(default_folder(), default_size_limit);
    detail::exit_hook<detail::flush_caches> at_exit_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_CACHE)
#include <clpp/detail/cache/program_cache.ipp>
#endif
