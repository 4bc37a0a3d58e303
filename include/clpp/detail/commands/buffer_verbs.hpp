/// @file
/// The verbs for buffers.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/commands/buffer_calls.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/mapping.hpp>

#include <concepts>
#include <type_traits>
#include <vector>

namespace clpp::detail {

/// The verbs for buffers. Each takes a `buffer` or a `buffer_part`.
template <class Target>
class buffer_verbs {
public:
    /// Copies the elements into a new vector.
    template <readable_buffer Buffer>
    [[nodiscard]] auto read(const Buffer& from) const {
        const buffer_bytes bytes = detail::bytes_of(from);
        std::vector<typename Buffer::value_type> host(from.size());
        return dispatch::producing(target(), {"read", bytes.size}, host, [&](const submission& to) {
            enqueue_read(to, bytes, host.data(), host.size());
        });
    }

    /// Copies the elements into a contiguous range of the same size.
    template <readable_buffer Buffer, writable_range_of<typename Buffer::value_type> Range>
    auto read(const Buffer& from, Range&& into) const {
        const buffer_bytes bytes = detail::bytes_of(from);
        const auto host = detail::as_span(into);
        return dispatch::borrowing(target(), {"read", bytes.size}, [&](const submission& to) {
            enqueue_read(to, bytes, host.data(), host.size());
        });
    }

    /// Copies a contiguous range of the same size into the buffer.
    template <writable_buffer Buffer, source_range<typename Buffer::value_type, Target> Range>
    auto write(const Buffer& into, Range&& from) const {
        const buffer_bytes bytes = detail::bytes_of(into);
        const auto host = detail::as_span(from);
        return dispatch::borrowing(target(), {"write", bytes.size}, [&](const submission& to) {
            enqueue_write(to, bytes, host.data(), host.size());
        });
    }

    /// Sets every element to `value`.
    template <writable_buffer Buffer>
    auto fill(const Buffer& into, const typename Buffer::value_type& value) const {
        const buffer_bytes bytes = detail::bytes_of(into);
        return dispatch::command(target(), {"fill", bytes.size},
                                 [&](const submission& to) { enqueue_fill(to, bytes, &value); });
    }

    /// Copies between buffers of the same size, which must not overlap.
    template <readable_buffer From, writable_buffer Into>
        requires std::same_as<typename From::value_type, typename Into::value_type>
    auto copy(const From& from, const Into& into) const {
        const buffer_bytes bytes = detail::bytes_of(from);
        return dispatch::command(target(), {"copy", bytes.size}, [&](const submission& to) {
            enqueue_copy(to, bytes, detail::bytes_of(into));
        });
    }

    /// Makes the elements a `mapping` on the host. CL_MAP_READ alone saves the copy back, and
    /// CL_MAP_WRITE_INVALIDATE_REGION the copy in.
    template <writable_buffer Buffer>
    [[nodiscard]] auto map(const Buffer& elements,
                           cl_map_flags flags = CL_MAP_READ | CL_MAP_WRITE) const {
        return map_as<typename Buffer::element_type>(detail::bytes_of(elements), flags);
    }

    /// Makes const elements a read-only `mapping` on the host.
    template <readable_buffer Buffer>
        requires(!writable_buffer<Buffer>)
    [[nodiscard]] auto map(const Buffer& elements) const {
        return map_as<typename Buffer::element_type>(detail::bytes_of(elements), CL_MAP_READ);
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }

    template <buffer_element T>
    [[nodiscard]] auto map_as(const buffer_bytes& bytes, cl_map_flags flags) const {
        mapping<T> host;
        return dispatch::producing(target(), {"map", bytes.size}, host, [&](const submission& to) {
            enqueue_map(to, bytes, flags, access::state(host));
        });
    }
};

} // namespace clpp::detail
