// When shared virtual memory is freed.
//
// OpenCL frees it at once, even under a running kernel, and NVIDIA's driver calls a buffer's
// destructor callbacks just as early. So commands report their queues, and the free follows them.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/lease.hpp>
#include <clpp/detail/mutex.hpp>
#include <clpp/detail/newer_calls.hpp>
#include <clpp/event.hpp>
#include <clpp/queue.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <utility>
#include <vector>

namespace clpp::detail {

/// A lease that deletes itself with its last reference.
template <class Derived>
class counted_lease : public lease {
public:
    void retain() noexcept final { references_.fetch_add(1, std::memory_order_relaxed); }
    void release() noexcept final {
        if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            delete static_cast<Derived*>(this);
        }
    }
    void share_with_image() final {
        fail<argument_error>(
            CL_INVALID_MEM_OBJECT, "clCreateImage",
            {"shared virtual memory cannot hold an image: it could be freed under a kernel"});
    }

protected:
    counted_lease() = default;
    ~counted_lease() = default;

private:
    std::atomic<std::size_t> references_{0};
};

/// Owns one allocation. A template only so that those who use none do not compile it.
template <class Queue = queue>
class svm_lease final : public counted_lease<svm_lease<Queue>> {
public:
    explicit svm_lease(context ctx) noexcept : context_{std::move(ctx)} {}
    svm_lease(const svm_lease&) = delete;
    svm_lease& operator=(const svm_lease&) = delete;

    // It may run in a driver's callback, so it blocks only if the driver fails.
    ~svm_lease() {
        if (!users_.empty() && try_enqueue_free()) {
            return;
        }
        for (const Queue& user : users_) {
            clFinish(user.get());
        }
        if (address_ != nullptr) {
            clSVMFree(context_.get(), address_);
        }
    }

    void own(void* address) noexcept { address_ = address; }

    void note_use(cl_command_queue used) override {
        const lock held{mutex_};
        for (const Queue& user : users_) {
            if (user.get() == used) {
                return;
            }
        }
        if (context_of(used) != context_.get()) {
            return; // The command is about to be refused.
        }
        Queue user = Queue::retain(used);
        if (users_.size() == 1 && !inside_callback) { // A callback may not create a queue.
            neutral_ = Queue{context_, user.template get_info<CL_QUEUE_DEVICE>()};
        }
        users_.push_back(std::move(user));
    }

private:
    bool try_enqueue_free() noexcept {
        try {
            const Queue& last = neutral_ ? neutral_ : users_.front();
            std::vector<event> markers;
            std::vector<cl_event> waits;
            for (const Queue& user : users_) {
                waits.push_back(markers.emplace_back(user.async().marker()).get());
                flush_for(waits.back(), last.get());
            }
            check(clEnqueueSVMFree(last.get(), 1, &address_, nullptr, nullptr,
                                   static_cast<cl_uint>(waits.size()), waits.data(), nullptr),
                  "clEnqueueSVMFree");
            clFlush(last.get());
            return true;
        } catch (...) {
            return false;
        }
    }

    context context_;
    void* address_ = nullptr;
    mutex mutex_; // Guards what follows.
    std::vector<Queue> users_;
    Queue neutral_; // Waits for several users, none of which should have to wait for another.
};

/// Stands for several allocations that a kernel reaches through one argument.
template <std::size_t Size>
class joint_lease final : public counted_lease<joint_lease<Size>> {
public:
    explicit joint_lease(std::array<lease_reference, Size> parts) noexcept
        : parts_{std::move(parts)} {}

    void note_use(cl_command_queue used) override {
        for (const lease_reference& part : parts_) {
            detail::note_use(part.get(), used);
        }
    }

private:
    std::array<lease_reference, Size> parts_;
};

/// A buffer over `size` elements at the start of an allocation, which must outlive it.
template <buffer_element T>
buffer<T> svm_buffer(const context& ctx, T* address, std::size_t size,
                     const lease_reference& allocation) {
    auto elements = access::make<buffer<T>>(
        create_buffer(ctx, size, sizeof(T), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, address),
        buffer_state{ctx.get(), size, allocation.get()});
    if (size != 0) {
        elements.on_destroy([allocation] {});
    }
    return elements;
}

/// As the first base of `svm`, this dies last: the free starts here, and not in a callback.
struct svm_reference {
    lease_reference allocation;
    void* first = nullptr;
};

} // namespace clpp::detail
