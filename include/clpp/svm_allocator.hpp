/// @file
/// Standard containers in fine-grained shared virtual memory.
#pragma once

#include <clpp/detail/mutex.hpp>
#include <clpp/detail/shared.hpp>
#include <clpp/svm.hpp>

#include <cstddef>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

/// The allocations of an `svm_allocator` and its copies.
class svm_heap {
public:
    explicit svm_heap(context ctx) : context_{std::move(ctx)} {
        allocate_svm(context_, 0, 1, svm_grain::fine); // Throws where there is none.
    }

    void* allocate(std::size_t bytes) {
        block fresh{context_, bytes};
        void* address = fresh.address();
        if (address != nullptr) {
            const lock held{mutex_};
            blocks_.emplace(address, std::move(fresh));
        }
        return address;
    }

    void deallocate(const void* address) noexcept {
        const lock held{mutex_};
        blocks_.erase(address);
    }

    /// The first `bytes` of the allocation at `address`.
    [[nodiscard]] buffer<std::byte> find(const void* address, std::size_t bytes) {
        if (bytes == 0) {
            return {context_, 0};
        }
        const lock held{mutex_};
        const block& whole = blocks_.at(address);
        // The allocation's one buffer, as OpenCL allows no two over the same memory.
        const buffer<std::byte>& all = whole;
        return access::make<buffer<std::byte>>(memory{all}.detach(),
                                               access::state(all).resized(bytes));
    }

private:
    using block = svm<std::byte, svm_grain::fine>;

    context context_;
    mutex mutex_;
    std::map<const void*, block> blocks_;
};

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
    explicit svm_allocator(const context& ctx)
        : state_{detail::shared<detail::svm_heap>::make(ctx)} {}

    /// A copy, which can free what the original allocated. A move is a copy too.
    svm_allocator(const svm_allocator&) = default;
    /// Becomes a copy.
    svm_allocator& operator=(const svm_allocator&) = default;
    /// The memory outlives the allocator only while kernels use it.
    ~svm_allocator() = default;

    /// A copy for another type.
    template <class Other>
    svm_allocator(const svm_allocator<Other>& other) noexcept // NOLINT(*-explicit-*)
        : state_{detail::access::state(other)} {}

    /// Room for `size` elements. Throws `error` if there is none.
    [[nodiscard]] T* allocate(std::size_t size) {
        static_assert(alignof(T) <= sizeof(cl_long16), "OpenCL aligns to 128 bytes at most");
        return static_cast<T*>(state_->allocate(detail::byte_size(size, sizeof(T), "clSVMAlloc")));
    }

    /// Frees the memory, once no command uses it.
    void deallocate(T* address, std::size_t /*size*/) noexcept { state_->deallocate(address); }

    /// Whether one is a copy of the other.
    template <class Other>
    bool operator==(const svm_allocator<Other>& other) const noexcept {
        return &*state_ == &*detail::access::state(other);
    }

private:
    friend detail::access;

    detail::shared<detail::svm_heap> state_;
};

/// The vector's own elements as a buffer, for kernels and commands.
template <buffer_element T>
[[nodiscard]] buffer<T> as_buffer(std::vector<T, svm_allocator<T>>& elements) {
    const svm_allocator<T> allocator = elements.get_allocator();
    return detail::access::state(allocator)
        ->find(elements.data(), elements.size() * sizeof(T))
        .template as<T>();
}

/// The same, read-only.
template <buffer_element T>
[[nodiscard]] buffer<const T> as_buffer(const std::vector<T, svm_allocator<T>>& elements) {
    // NOLINTNEXTLINE(*-const-cast): the result is const again.
    return clpp::as_buffer(const_cast<std::vector<T, svm_allocator<T>>&>(elements));
}

} // namespace clpp
