/// @file
/// Device memory that is reused rather than freed.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/memory/buffer_storage.hpp>
#include <clpp/pool_stats.hpp>
#include <clpp/queue.hpp>

#include <cstddef>
#include <memory>

namespace clpp {
namespace detail {
class pool_store;
} // namespace detail

/// Makes ordinary buffers whose memory returns to the pool when their last copy or slice dies.
///
/// They work on every queue of the context and may die at any time, even after the pool: no command
/// touches reused memory before the earlier ones on it are done. Commands that bypass clpp, with
/// the raw handle, have this guarantee on the pool's own queue only. Threads may share a pool.
class buffer_pool {
public:
    /// A pool for buffers that `q` uses most. It caches up to a quarter of the device's memory.
    explicit buffer_pool(const queue& q);

    /// A pool that caches up to `limit_bytes`, and beyond that frees the blocks longest unused.
    buffer_pool(const queue& q, detail::count limit_bytes);

    /// A pool stays where it was made, like a mutex.
    buffer_pool(const buffer_pool&) = delete;
    /// A pool stays where it was made, like a mutex.
    buffer_pool& operator=(const buffer_pool&) = delete;

    /// Frees the cached blocks. Buffers that are alive stay valid.
    ~buffer_pool();

    /// `size` elements of undefined value; the OpenCL object behind them may be a little larger. If
    /// the device is full, the pool frees what it has cached and tries once more.
    template <buffer_element T>
    [[nodiscard]] buffer<T> allocate(detail::count size) const {
        const std::size_t bytes = detail::byte_size(size, sizeof(T), "clpp::buffer_pool::allocate");
        if (bytes == 0) {
            return {owner(), 0};
        }
        return detail::assemble_buffer<T>(borrow(bytes), size);
    }

    /// Frees the cached blocks.
    void clear() const noexcept;

    /// The counts so far.
    [[nodiscard]] pool_stats stats() const;

private:
    [[nodiscard]] const context& owner() const noexcept;

    [[nodiscard]] memory borrow(std::size_t bytes) const;

    static std::size_t quarter_of_memory(const queue& q);

    std::shared_ptr<detail::pool_store> store_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/pool/pool.ipp>
#endif
