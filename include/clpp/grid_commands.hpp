/// @file
/// The commands for rectangles and cuboids.
#pragma once

#include <clpp/detail/base/box.hpp>
#include <clpp/detail/queue/dispatch.hpp>
#include <clpp/detail/queue/grid_calls.hpp>
#include <clpp/grid.hpp>

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace clpp {

/// The commands for a `grid` of a buffer. On the host, they take a grid of the same size, or a
/// contiguous range that holds the rows without gaps.
template <class Target>
class grid_commands {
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
        return detail::dispatch::producing(
            target(), {"read", from.size() * sizeof(T)}, host, [&](const detail::submission& to) {
                detail::enqueue_read(to, cells_of(from), into.storage_.data(), into.layout_);
            });
    }

    /// Copies the elements into a grid on the host.
    template <class T, std::size_t N>
    auto read(const on_device<T, N>& from, const on_host<std::remove_const_t<T>, N>& into) const {
        return detail::dispatch::borrowing(
            target(), {"read", from.size() * sizeof(T)}, [&](const detail::submission& to) {
                detail::enqueue_read(to, cells_of(from), into.storage_.data(), into.layout_);
            });
    }

    /// Copies the elements into a contiguous range.
    template <class T, std::size_t N, detail::writable_range_of<std::remove_const_t<T>> Range>
    auto read(const on_device<T, N>& from, Range&& into) const {
        return read(from, packed(into, from));
    }

    /// Copies a grid on the host into the elements.
    template <class T, class Source, std::size_t N>
        requires std::same_as<T, std::remove_const_t<Source>>
    auto write(const on_device<T, N>& into, const on_host<Source, N>& from) const {
        return detail::dispatch::borrowing(
            target(), {"write", into.size() * sizeof(T)}, [&](const detail::submission& to) {
                detail::enqueue_write(to, cells_of(into), from.storage_.data(), from.layout_);
            });
    }

    /// Copies a contiguous range into the elements.
    template <class T, std::size_t N, detail::source_range<T, Target> Range>
    auto write(const on_device<T, N>& into, Range&& from) const {
        return write(into, packed(from, into));
    }

    /// Sets every element to `value`. Unless they lie in one piece, that takes as much temporary
    /// memory on the device.
    template <class T, std::size_t N>
        requires(!std::is_const_v<T>)
    auto fill(const on_device<T, N>& into, const std::type_identity_t<T>& value) const {
        return detail::dispatch::command(target(), {"fill", into.size() * sizeof(T)},
                                         [&](const detail::submission& to) {
                                             detail::enqueue_fill(to, cells_of(into), &value);
                                         });
    }

    /// Copies between grids of the same size, which must not overlap.
    template <class Source, class T, std::size_t M, std::size_t N>
        requires std::same_as<T, std::remove_const_t<Source>>
    auto copy(const on_device<Source, M>& from, const on_device<T, N>& into) const {
        return detail::dispatch::command(
            target(), {"copy", from.size() * sizeof(T)}, [&](const detail::submission& to) {
                detail::enqueue_copy(to, cells_of(from), cells_of(into));
            });
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }

    /// `host` as a grid of the size of `like`.
    template <detail::host_range Range, class T, std::size_t N>
    static auto packed(Range& host, const on_device<T, N>& like) {
        const detail::sizes3& size = like.layout_.cells.size;
        if constexpr (N == 2) {
            return clpp::as_grid(host, size[0], size[1]);
        } else {
            return clpp::as_grid(host, size[0], size[1], size[2]);
        }
    }

    template <class T, std::size_t N>
    static detail::buffer_cells cells_of(const on_device<T, N>& cells) noexcept {
        return {detail::bytes_of(cells.storage_), cells.layout_};
    }
};

} // namespace clpp
