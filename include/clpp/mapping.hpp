/// @file
/// Device memory seen from the host.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/memory/mapped_region.hpp>

#include <cstddef>

namespace clpp {

template <class Target>
class buffer_commands;

/// Elements in device memory as a contiguous range on the host, as `queue::map` returns it. The
/// destructor unmaps them and waits for that, unless it is in a callback or behind a user event.
/// Meanwhile, a command that writes them throws, as does any other if they are mapped for writing.
template <buffer_element T>
class [[nodiscard]] mapping {
public:
    /// No elements.
    mapping() = default;

    /// The first element.
    [[nodiscard]] T* data() const noexcept { return static_cast<T*>(state_.address()); }
    /// The number of elements.
    [[nodiscard]] std::size_t size() const noexcept { return state_.bytes() / sizeof(T); }
    /// Whether there are no elements.
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    /// The start of the range.
    [[nodiscard]] T* begin() const noexcept { return data(); }
    /// The end of the range.
    [[nodiscard]] T* end() const noexcept { return data() + size(); }
    /// The element at `index`, unchecked.
    T& operator[](std::size_t index) const noexcept { return data()[index]; }

    /// Unmaps now and leaves the range empty. Unlike the destructor, this reports a failure.
    void unmap() { state_.unmap(); }

private:
    template <class Target>
    friend class buffer_commands;

    detail::mapped_region state_;
};

} // namespace clpp
