/// @file
/// Device memory seen from the host.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/handle.hpp>
#include <clpp/event.hpp>
#include <clpp/memory.hpp>

#include <cstddef>
#include <exception>
#include <utility>

namespace clpp {
namespace detail {

/// A queue kept by code that comes before the class `queue`.
class queue_reference : public handle<queue_reference, cl_command_queue> {};

/// A mapped pointer, and what it takes to unmap it.
class mapped_region {
public:
    mapped_region() = default;
    mapped_region(cl_command_queue queue, cl_mem mapped)
        : queue_{queue_reference::retain(queue)}, memory_{memory::retain(mapped)} {}

    mapped_region(mapped_region&& other) noexcept { swap(other); }
    mapped_region& operator=(mapped_region&& other) noexcept {
        mapped_region{std::move(other)}.swap(*this);
        return *this;
    }
    ~mapped_region() {
        // A driver that is out of memory for a moment should not leave the region mapped for good.
        for (int attempt = 0; attempt < 2 && address_ != nullptr; ++attempt) {
            try {
                const event done = start_unmap();
                outlast_safely(done.get(), gate::now(), exceptions_);
            } catch (...) { // NOLINT(bugprone-empty-catch): only unmap() can report this.
            }
        }
    }

    void open(void* address, std::size_t bytes) noexcept {
        address_ = address;
        bytes_ = bytes;
    }

    [[nodiscard]] void* address() const noexcept { return address_; }
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

    void unmap() {
        if (address_ != nullptr) {
            start_unmap().wait();
        }
    }

private:
    event start_unmap() {
        cl_event done = nullptr;
        check(clEnqueueUnmapMemObject(queue_.get(), memory_.get(), address_, 0, nullptr, &done),
              "clEnqueueUnmapMemObject");
        open(nullptr, 0);
        return event::adopt(done);
    }

    void swap(mapped_region& other) noexcept {
        std::swap(queue_, other.queue_);
        std::swap(memory_, other.memory_);
        std::swap(address_, other.address_);
        std::swap(bytes_, other.bytes_);
    }

    queue_reference queue_;
    memory memory_;
    void* address_ = nullptr;
    std::size_t bytes_ = 0;
    int exceptions_ = std::uncaught_exceptions();
};

} // namespace detail

/// Elements in device memory as a contiguous range on the host, as `queue::map` returns it. The
/// destructor unmaps them and waits for that. No kernel may use them meanwhile.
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
    friend detail::access;

    detail::mapped_region state_;
};

} // namespace clpp
