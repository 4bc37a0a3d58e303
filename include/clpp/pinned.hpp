/// @file
/// Pinned host memory, which a discrete GPU reads and writes at the full rate of its bus.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/mapping.hpp>
#include <clpp/queue.hpp>

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace clpp {
namespace detail {

/// OpenCL has no call for pinned memory; drivers give it for a mapped CL_MEM_ALLOC_HOST_PTR buffer.
/// The mapping keeps the buffer and a queue of its own, so it never waits behind the user's work.
template <buffer_element T>
mapping<T> pin(const context& ctx, std::size_t size) {
    const buffer<T> backing{ctx, size, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR};
    return queue{ctx}.map(backing, CL_MAP_WRITE_INVALIDATE_REGION);
}

} // namespace detail

/// A contiguous container of fixed size in pinned host memory. Pass it to `read` and `write` in
/// place of a `std::vector`. Pinning is slow, so make one and keep it. It moves but does not copy.
template <buffer_element T>
    requires(!std::is_const_v<T>)
class pinned_array {
public:
    /// `T`.
    using value_type = T;
    /// A pointer.
    using iterator = T*;
    /// A pointer to const.
    using const_iterator = const T*;

    /// No elements.
    pinned_array() = default;

    /// `size` elements with all bytes zero, for transfers within `ctx`.
    pinned_array(const context& ctx, detail::count size) : elements_{detail::pin<T>(ctx, size)} {
        if (!empty()) {
            std::memset(static_cast<void*>(data()), 0, elements_.size() * sizeof(T));
        }
    }

    /// The number of elements.
    [[nodiscard]] std::size_t size() const noexcept { return elements_.size(); }
    /// Whether there are no elements.
    [[nodiscard]] bool empty() const noexcept { return elements_.empty(); }

    /// The first element.
    [[nodiscard]] T* data() noexcept { return elements_.data(); }
    /// The first element.
    [[nodiscard]] const T* data() const noexcept { return elements_.data(); }
    /// The start of the range.
    [[nodiscard]] iterator begin() noexcept { return elements_.begin(); }
    /// The start of the range.
    [[nodiscard]] const_iterator begin() const noexcept { return elements_.begin(); }
    /// The end of the range.
    [[nodiscard]] iterator end() noexcept { return elements_.end(); }
    /// The end of the range.
    [[nodiscard]] const_iterator end() const noexcept { return elements_.end(); }
    /// The element at `index`, unchecked.
    T& operator[](std::size_t index) noexcept { return elements_[index]; }
    /// The element at `index`, unchecked.
    const T& operator[](std::size_t index) const noexcept { return elements_[index]; }

private:
    mapping<T> elements_;
};

namespace detail {

template <class Range>
inline constexpr bool is_pinned = false;

template <class T>
inline constexpr bool is_pinned<pinned_array<T>> = true;

} // namespace detail
} // namespace clpp
