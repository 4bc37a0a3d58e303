/// @file
/// Fast transfers between ordinary host memory and a discrete GPU.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/base/host_range.hpp>
#include <clpp/device.hpp>
#include <clpp/error.hpp>
#include <clpp/pinned.hpp>
#include <clpp/queue.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace clpp {
namespace detail {
class staging_ring;
} // namespace detail

/// How a `staging` works. The defaults suit a GPU on PCI Express.
struct staging_options {
    /// The size of each of the ring's four pinned chunks.
    std::size_t chunk_bytes = std::size_t{8} << 20U;
    /// The threads that copy, the caller's included. 0 stands for three quarters of the machine's,
    /// and at most 12.
    unsigned threads = 0;
    /// Smaller transfers go straight to the queue.
    std::size_t min_bytes = std::size_t{4} << 20U;
    /// Stages even where that only costs time: for a device that shares the host's memory, and for
    /// downloads that the threads cannot share.
    bool force = false;
};

/// Moves ordinary host memory, such as a `std::vector`, through a ring of pinned chunks that its
/// own threads fill and empty. `read` and `write` behave as the queue's do: they keep its order,
/// return when all data has arrived, and throw if any has not. Threads may share one: while it is
/// busy, the others' transfers are the queue's own.
class staging {
public:
    /// Pins the ring and starts the threads, unless the queue's device shares the host's memory.
    explicit staging(queue q, const staging_options& options = {});

    /// Takes over the ring and the threads.
    staging(staging&& other) noexcept = default;
    /// Ends this one's threads, and takes over the other's.
    staging& operator=(staging&& other) noexcept = default;
    /// Ends the threads.
    ~staging() = default;

    /// Whether a transfer of this many bytes goes through the ring, as long as that is the faster
    /// way.
    [[nodiscard]] bool would_stage(std::size_t bytes) const noexcept {
        return ring_ != nullptr && bytes >= min_bytes_ && bytes != 0;
    }

    /// Copies a contiguous range of the same size into a buffer or a part of one.
    template <detail::writable_buffer Buffer, detail::range_of<typename Buffer::value_type> Range>
    void write(const Buffer& into, Range&& from) const {
        const detail::buffer_bytes bytes = detail::bytes_of(into);
        const auto host = detail::as_span(from);
        if (takes<Range>(bytes, host.size())) {
            upload(bytes, std::as_bytes(host).data());
        } else {
            queue_.write(into, host);
        }
    }

    /// Copies a buffer or a part of one into a contiguous range of the same size.
    template <detail::readable_buffer Buffer,
              detail::writable_range_of<typename Buffer::value_type> Range>
    void read(const Buffer& from, Range&& into) const {
        const detail::buffer_bytes bytes = detail::bytes_of(from);
        const auto host = detail::as_span(into);
        if (takes<Range>(bytes, host.size())) {
            download(bytes, std::as_writable_bytes(host).data());
        } else {
            queue_.read(from, host);
        }
    }

    /// Copies the elements into a new vector. Making a large one takes longer than the transfer.
    template <detail::readable_buffer Buffer>
    [[nodiscard]] std::vector<typename Buffer::value_type> read(const Buffer& from) const {
        std::vector<typename Buffer::value_type> host(from.size());
        read(from, host);
        return host;
    }

private:
    static bool has_own_memory(const device& dev);

    void upload(const detail::buffer_bytes& into, const std::byte* host) const;
    void download(const detail::buffer_bytes& from, std::byte* host) const;

    // If the sizes differ, the transfer is left to the queue, which throws the usual error.
    template <class Range>
    [[nodiscard]] bool takes(const detail::buffer_bytes& bytes, std::size_t elements) const {
        return !detail::is_pinned<std::remove_cvref_t<Range>> && would_stage(bytes.size) &&
               bytes.size / bytes.element_size == elements;
    }

    queue queue_;
    std::size_t min_bytes_;
    std::shared_ptr<detail::staging_ring> ring_; // Not shared, but this needs no complete type.
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/staging/staging.ipp>
#endif
