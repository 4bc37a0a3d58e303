/// @file
/// The verbs for rectangles and cuboids.
#pragma once

#include <clpp/detail/base/box.hpp>
#include <clpp/detail/commands/buffer_calls.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/grid.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace clpp::detail {

/// One side of a rectangular command as OpenCL counts it: x and the pitches in bytes.
struct pitched {
    pitched(const grid_layout& layout, std::size_t element_size) noexcept
        : origin{layout.cells.origin}, region{layout.cells.size},
          row{layout.whole[0] * element_size}, slice{row * layout.whole[1]} {
        origin[0] *= element_size;
        region[0] *= element_size;
    }

    sizes3 origin;
    sizes3 region;
    std::size_t row;
    std::size_t slice;
};

/// Checks both sides, then calls `enqueue(source, destination)` unless there is nothing to move.
template <class From, class Into>
void enqueue_rectangle(const submission& to, const char* call, const From& from, const Into& into,
                       const auto& enqueue) {
    const auto require_device_side = [&]<class Storage>(const Storage& storage) {
        if constexpr (readable_buffer<Storage>) {
            require_usable(to, detail::bytes_of(storage), call);
        }
    };
    require_device_side(from.storage);
    require_device_side(into.storage);
    require_same_box(from.layout.cells, into.layout.cells, call);
    if (from.layout.cells.cells() == 0) {
        enqueue_nothing(to);
        return;
    }
    constexpr std::size_t element_size = sizeof(typename decltype(From::storage)::value_type);
    check(enqueue(pitched{from.layout, element_size}, pitched{into.layout, element_size}), call);
}

/// The verbs for a `grid` of a buffer. On the host, they take a grid of the same size, or a
/// contiguous range that holds the rows without gaps.
template <class Target>
class grid_verbs {
    template <class T, std::size_t Dimensions>
    using on_device = grid<buffer<T>, Dimensions>;
    template <class T, std::size_t Dimensions>
    using on_host = grid<std::span<T>, Dimensions>;

public:
    /// Copies the elements into a new vector.
    template <class T, std::size_t N>
    [[nodiscard]] auto read(const on_device<T, N>& from) const {
        std::vector<std::remove_const_t<T>> host(from.size());
        const auto into = packed(host, from);
        return dispatch::producing(target(), {"read", from.size() * sizeof(T)}, host,
                                   [&](const submission& to) {
                                       enqueue_read(to, access::state(from), access::state(into));
                                   });
    }

    /// Copies the elements into a grid on the host.
    template <class T, std::size_t N>
    auto read(const on_device<T, N>& from, const on_host<std::remove_const_t<T>, N>& into) const {
        return dispatch::borrowing(target(), {"read", from.size() * sizeof(T)},
                                   [&](const submission& to) {
                                       enqueue_read(to, access::state(from), access::state(into));
                                   });
    }

    /// Copies the elements into a contiguous range.
    template <class T, std::size_t N, writable_range_of<std::remove_const_t<T>> Range>
    auto read(const on_device<T, N>& from, Range&& into) const {
        return read(from, packed(into, from));
    }

    /// Copies a grid on the host into the elements.
    template <class T, class Source, std::size_t N>
        requires std::same_as<T, std::remove_const_t<Source>>
    auto write(const on_device<T, N>& into, const on_host<Source, N>& from) const {
        return dispatch::borrowing(target(), {"write", into.size() * sizeof(T)},
                                   [&](const submission& to) {
                                       enqueue_write(to, access::state(from), access::state(into));
                                   });
    }

    /// Copies a contiguous range into the elements.
    template <class T, std::size_t N, source_range<T, Target> Range>
    auto write(const on_device<T, N>& into, Range&& from) const {
        return write(into, packed(from, into));
    }

    /// Copies between grids of the same size, which must not overlap.
    template <class Source, class T, std::size_t M, std::size_t N>
        requires std::same_as<T, std::remove_const_t<Source>>
    auto copy(const on_device<Source, M>& from, const on_device<T, N>& into) const {
        return dispatch::command(target(), {"copy", from.size() * sizeof(T)},
                                 [&](const submission& to) {
                                     enqueue_copy(to, access::state(from), access::state(into));
                                 });
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }

    /// `host` as a grid of the size of `like`.
    template <host_range Range, class T, std::size_t N>
    static auto packed(Range& host, const on_device<T, N>& like) {
        const sizes3& size = access::state(like).layout.cells.size;
        if constexpr (N == 2) {
            return clpp::as_grid(host, size[0], size[1]);
        } else {
            return clpp::as_grid(host, size[0], size[1], size[2]);
        }
    }

    static void enqueue_read(const submission& to, const auto& from, const auto& into) {
        enqueue_rectangle(to, "clEnqueueReadBufferRect", from, into,
                          [&](const pitched& source, const pitched& host) {
                              return clEnqueueReadBufferRect(
                                  to.queue, from.storage.get(), to.blocking, source.origin.data(),
                                  host.origin.data(), source.region.data(), source.row,
                                  source.slice, host.row, host.slice, into.storage.data(),
                                  to.wait_count, to.waits, to.done);
                          });
    }

    static void enqueue_write(const submission& to, const auto& from, const auto& into) {
        enqueue_to_completion(to, [&](const submission& on) {
            enqueue_rectangle(on, "clEnqueueWriteBufferRect", from, into,
                              [&](const pitched& host, const pitched& target) {
                                  return clEnqueueWriteBufferRect(
                                      on.queue, into.storage.get(), on.blocking,
                                      target.origin.data(), host.origin.data(), host.region.data(),
                                      target.row, target.slice, host.row, host.slice,
                                      from.storage.data(), on.wait_count, on.waits, on.done);
                              });
        });
    }

    static void enqueue_copy(const submission& to, const auto& from, const auto& into) {
        enqueue_rectangle(to, "clEnqueueCopyBufferRect", from, into,
                          [&](const pitched& source, const pitched& target) {
                              return clEnqueueCopyBufferRect(
                                  to.queue, from.storage.get(), into.storage.get(),
                                  source.origin.data(), target.origin.data(), source.region.data(),
                                  source.row, source.slice, target.row, target.slice, to.wait_count,
                                  to.waits, to.done);
                          });
    }
};

} // namespace clpp::detail
