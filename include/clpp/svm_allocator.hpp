/// @file
/// Standard containers in fine-grained shared virtual memory.
#pragma once

#include <clpp/detail/svm_allocator/svm_heap.hpp>
#include <clpp/svm.hpp>

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace clpp {

template <class T>
class svm_allocator;

namespace detail {

template <class T>
svm_heap& heap_of(const svm_allocator<T>& allocator) noexcept {
    return *allocator.heap_;
}

} // namespace detail

/// A standard allocator of fine-grained shared virtual memory. What a kernel was given through
/// `as_buffer` is freed only after that kernel, even if the container dies or grows first.
template <class T>
class svm_allocator {
public:
    /// What it allocates.
    using value_type = T;
    /// The memory moves with its allocator.
    using propagate_on_container_move_assignment = std::true_type;
    /// The memory is swapped with its allocator.
    using propagate_on_container_swap = std::true_type;

    /// Throws `unsupported_error` if no device of the context has fine-grained memory.
    explicit svm_allocator(const context& ctx) : heap_{std::make_shared<detail::svm_heap>(ctx)} {}

    /// A copy, which can free what the original allocated. A move is a copy too.
    svm_allocator(const svm_allocator&) = default;
    /// Becomes a copy.
    svm_allocator& operator=(const svm_allocator&) = default;
    /// The memory outlives the allocator only while kernels use it.
    ~svm_allocator() = default;

    /// A copy for another type.
    template <class Other>
    svm_allocator(const svm_allocator<Other>& other) noexcept // NOLINT(*-explicit-*)
        : heap_{other.heap_} {}

    /// Room for `size` elements. Throws `error` if there is none.
    [[nodiscard]] T* allocate(std::size_t size) {
        static_assert(alignof(T) <= sizeof(cl_long16), "OpenCL aligns to 128 bytes at most");
        return static_cast<T*>(heap_->allocate(detail::byte_size(size, sizeof(T), "clSVMAlloc")));
    }

    /// Frees the memory, once no command uses it.
    void deallocate(T* address, std::size_t /*size*/) noexcept { heap_->deallocate(address); }

    /// Whether one is a copy of the other.
    template <class Other>
    bool operator==(const svm_allocator<Other>& other) const noexcept {
        return heap_ == other.heap_;
    }

private:
    template <class Other>
    friend class svm_allocator;
    friend detail::svm_heap& detail::heap_of<T>(const svm_allocator&) noexcept;

    std::shared_ptr<detail::svm_heap> heap_;
};

/// The vector's own elements as a buffer, for kernels and commands.
template <buffer_element T>
[[nodiscard]] buffer<T> as_buffer(std::vector<T, svm_allocator<T>>& elements) {
    const svm_allocator<T> allocator = elements.get_allocator();
    return detail::heap_of(allocator)
        .find(elements.data(), elements.size() * sizeof(T))
        .template as<T>();
}

/// The same, read-only.
template <buffer_element T>
[[nodiscard]] buffer<const T> as_buffer(const std::vector<T, svm_allocator<T>>& elements) {
    return clpp::as_buffer(const_cast<std::vector<T, svm_allocator<T>>&>(elements));
}

} // namespace clpp
