// When shared virtual memory is freed.
//
// OpenCL frees it at once, even under a running kernel, and NVIDIA's driver calls a buffer's
// destructor callbacks just as early. So commands report their queues, and the free follows them.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/memory/lease.hpp>
#include <clpp/detail/mutex.hpp>
#include <clpp/detail/shared.hpp>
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

/// Keeps the frees of a driver's callback thread apart from allocations.
inline mutex svm_mutex;

/// One allocation, freed by the destructor.
struct svm_block {
    context owner;
    void* address = nullptr;

    ~svm_block() {
        if (address != nullptr) {
            const lock held{svm_mutex};
            clSVMFree(owner.get(), address);
        }
    }
};

/// Owns one allocation. A template only so that those who use none do not compile it.
template <class Queue = queue>
class svm_lease final : public counted_lease<svm_lease<Queue>> {
public:
    explicit svm_lease(const context& ctx) : block_{shared<svm_block>::make(ctx)} {}
    svm_lease(const svm_lease&) = delete;
    svm_lease& operator=(const svm_lease&) = delete;

    // The last of these callbacks frees the block. clEnqueueSVMFree would make one queue wait for
    // the others, and on NVIDIA it corrupts allocations that are made meanwhile.
    ~svm_lease() {
        for (const Queue& user : users_) {
            try {
                user.async().marker().then([kept = block_](cl_int /*status*/) {});
            } catch (...) {
                clFinish(user.get());
            }
        }
    }

    void own(void* address) noexcept { block_->address = address; }

    void note_use(cl_command_queue used) override {
        const lock held{mutex_};
        for (const Queue& user : users_) {
            if (user.get() == used) {
                return;
            }
        }
        if (context_of(used) == block_->owner.get()) { // Else the command is about to be refused.
            users_.push_back(Queue::retain(used));
        }
    }

private:
    shared<svm_block> block_;
    mutex mutex_; // Guards what follows.
    std::vector<Queue> users_;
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
