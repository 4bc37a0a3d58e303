/// @file
/// The commands for buffers.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/queue/buffer_calls.hpp>
#include <clpp/detail/queue/dispatch.hpp>
#include <clpp/mapping.hpp>

#include <concepts>
#include <type_traits>
#include <vector>

namespace clpp {

/// The commands for buffers. Each takes a `buffer` or a `buffer_part`.
template <class Target>
class buffer_commands {
public:
    /// Copies the elements into a new vector.
    ///
    /// @param from A buffer or a part of one.
    /// @throws argument_error if it is an empty handle, or of another context than the queue.
    /// @throws error if the command, or one before it, fails.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<int> counts{ctx, 100};
    /// const std::vector<int> all = q.read(counts);
    /// clpp::pending<std::vector<int>> first_ten = q.async().read(counts.part(0, 10));
    /// @endcode
    template <detail::readable_buffer Buffer>
    [[nodiscard]] auto read(const Buffer& from) const {
        const detail::buffer_bytes bytes = detail::bytes_of(from);
        std::vector<typename Buffer::value_type> host(from.size());
        return detail::dispatch::producing(
            target(), {"read", bytes.size}, host, [&](const detail::submission& to) {
                detail::enqueue_read(to, bytes, host.data(), host.size());
            });
    }

    /// Copies the elements into a contiguous range of the same size.
    template <detail::readable_buffer Buffer,
              detail::writable_range_of<typename Buffer::value_type> Range>
    auto read(const Buffer& from, Range&& into) const {
        const detail::buffer_bytes bytes = detail::bytes_of(from);
        const auto host = detail::as_span(into);
        return detail::dispatch::borrowing(
            target(), {"read", bytes.size}, [&](const detail::submission& to) {
                detail::enqueue_read(to, bytes, host.data(), host.size());
            });
    }

    /// Copies host memory into the buffer.
    ///
    /// @param into A buffer or a part of one.
    /// @param from A contiguous range of as many elements. Without blocking, it must outlive the
    ///     `transfer` that is returned, so a temporary does not compile.
    /// @throws argument_error if the sizes differ, or the buffer is an empty handle or of another
    ///     context.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<float> weights{ctx, 3};
    /// q.write(weights, std::vector{0.25F, 0.5F, 0.25F});
    /// @endcode
    template <detail::writable_buffer Buffer,
              detail::source_range<typename Buffer::value_type, Target> Range>
    auto write(const Buffer& into, Range&& from) const {
        const detail::buffer_bytes bytes = detail::bytes_of(into);
        const auto host = detail::as_span(from);
        return detail::dispatch::borrowing(
            target(), {"write", bytes.size}, [&](const detail::submission& to) {
                detail::enqueue_write(to, bytes, host.data(), host.size());
            });
    }

    /// The element at `index`. Throws `argument_error` if there is none.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<int> totals{ctx, 100};
    /// q.write_at(totals, 99, 7);
    /// const int last = q.read_at(totals, 99);
    /// @endcode
    template <detail::readable_buffer Buffer>
    [[nodiscard]] auto read_at(const Buffer& from, detail::count index) const {
        const detail::buffer_bytes bytes =
            detail::element_at(detail::bytes_of(from), index, "clpp::read_at");
        return detail::dispatch::producing_value<typename Buffer::value_type>(
            target(), {"read", bytes.size}, [&](const detail::submission& to, void* host) {
                detail::enqueue_read(to, bytes, host, 1);
            });
    }

    /// Sets the element at `index`. The value is copied before this returns, so without blocking
    /// the result is a plain event.
    template <detail::writable_buffer Buffer>
    auto write_at(const Buffer& into, detail::count index,
                  const typename Buffer::value_type& value) const {
        const detail::buffer_bytes bytes =
            detail::element_at(detail::bytes_of(into), index, "clpp::write_at");
        if constexpr (detail::dispatch::blocks<Target>) {
            detail::dispatch::borrowing(
                target(), {"write", bytes.size},
                [&](const detail::submission& to) { detail::enqueue_write(to, bytes, &value, 1); });
        } else {
            return detail::dispatch::command(
                target(), {"write", bytes.size},
                [&](const detail::submission& to) { detail::enqueue_fill(to, bytes, &value); });
        }
    }

    /// Sets every element to one value.
    ///
    /// @param into A buffer or a part of one.
    /// @param value Of any size. It is copied before this returns.
    /// @throws argument_error if the buffer is an empty handle, or of another context.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<int> histogram{ctx, 256};
    /// q.fill(histogram, 0);
    /// @endcode
    template <detail::writable_buffer Buffer>
    auto fill(const Buffer& into, const typename Buffer::value_type& value) const {
        const detail::buffer_bytes bytes = detail::bytes_of(into);
        return detail::dispatch::command(
            target(), {"fill", bytes.size},
            [&](const detail::submission& to) { detail::enqueue_fill(to, bytes, &value); });
    }

    /// Copies between buffers, on the device.
    ///
    /// @param from A buffer or a part of one.
    /// @param into Another, with as many elements of the same type.
    /// @throws argument_error if the sizes differ.
    /// @throws error if they are overlapping parts of one buffer. Slices may overlap: all is then
    ///     read before anything is written.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<int> ring{ctx, 100};
    /// q.copy(ring.part(0, 50), ring.part(50, 50));
    /// @endcode
    template <detail::readable_buffer From, detail::writable_buffer Into>
        requires std::same_as<typename From::value_type, typename Into::value_type>
    auto copy(const From& from, const Into& into) const {
        const detail::buffer_bytes bytes = detail::bytes_of(from);
        return detail::dispatch::command(
            target(), {"copy", bytes.size}, [&](const detail::submission& to) {
                detail::enqueue_copy(to, bytes, detail::bytes_of(into));
            });
    }

    /// Makes the elements a `mapping` on the host.
    ///
    /// @param elements A buffer or a part of one.
    /// @param flags CL_MAP_READ alone saves the copy back, and CL_MAP_WRITE_INVALIDATE_REGION the
    ///     copy in.
    /// @throws argument_error if the buffer is an empty handle, or of another context.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<int> levels{ctx, 100};
    /// for (int& level : q.map(levels, CL_MAP_WRITE_INVALIDATE_REGION)) {
    ///     level = 1;
    /// }
    /// @endcode
    template <detail::writable_buffer Buffer>
    [[nodiscard]] auto map(const Buffer& elements,
                           cl_map_flags flags = CL_MAP_READ | CL_MAP_WRITE) const {
        return map_as<typename Buffer::element_type>(detail::bytes_of(elements), flags);
    }

    /// Makes const elements a read-only `mapping` on the host.
    template <detail::readable_buffer Buffer>
        requires(!detail::writable_buffer<Buffer>)
    [[nodiscard]] auto map(const Buffer& elements) const {
        return map_as<typename Buffer::element_type>(detail::bytes_of(elements), CL_MAP_READ);
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }

    template <buffer_element T>
    [[nodiscard]] auto map_as(const detail::buffer_bytes& bytes, cl_map_flags flags) const {
        mapping<T> host;
        return detail::dispatch::producing(target(), {"map", bytes.size}, host,
                                           [&](const detail::submission& to) {
                                               detail::enqueue_map(to, bytes, flags, host.state_);
                                           });
    }
};

} // namespace clpp
