// Ownership of host objects without <memory>, which is slow to include.
#pragma once

#include <clpp/detail/base/attributes.hpp>

#include <atomic>
#include <cstddef>
#include <utility>

namespace clpp::detail {

/// One `T` shared by all copies, as with `std::shared_ptr`, in a single pointer.
template <class T>
class shared {
public:
    shared() = default;

    template <class... Args>
    [[nodiscard]] static shared make(Args&&... args) {
        shared made;
        made.node_ = new node{T{std::forward<Args>(args)...}};
        return made;
    }

    shared(const shared& other) noexcept : node_{other.node_} {
        if (node_ != nullptr) {
            node_->owners.fetch_add(1, std::memory_order_relaxed);
        }
    }
    shared(shared&& other) noexcept : node_{std::exchange(other.node_, nullptr)} {}
    shared& operator=(shared other) noexcept {
        std::swap(node_, other.node_);
        return *this;
    }
    ~shared() {
        if (node_ != nullptr && node_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            destroy(node_);
        }
    }

    T& operator*() const noexcept { return node_->value; }
    T* operator->() const noexcept { return &node_->value; }
    explicit operator bool() const noexcept { return node_ != nullptr; }

private:
    struct node {
        T value;
        std::atomic<std::size_t> owners{1};
    };

    // Out of line: inlined, it draws false use-after-free warnings from g++ 12.
    CLPP_DETAIL_OUT_OF_LINE static void destroy(node* last) noexcept { delete last; }

    node* node_ = nullptr;
};

/// The sole owner of a `T` on the heap, until a driver's callback takes it over.
template <class T>
class owned {
public:
    explicit owned(T* object) noexcept : object_{object} {}
    owned(const owned&) = delete;
    owned& operator=(const owned&) = delete;
    ~owned() { delete object_; }

    [[nodiscard]] T* get() const noexcept { return object_; }
    T* operator->() const noexcept { return object_; }
    void release() noexcept { object_ = nullptr; }

private:
    T* object_;
};

} // namespace clpp::detail
