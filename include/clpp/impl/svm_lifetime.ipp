#pragma once

#include <clpp/detail/base/parking.hpp>
#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/svm_lifetime.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <span>
#include <utility>
#include <vector>

namespace clpp::detail {

/// One allocation, freed by the destructor.
class svm_block {
public:
    /// With no `bytes` it allocates nothing.
    svm_block(svm_calls calls, const context& ctx, cl_bitfield flags, std::size_t bytes,
              std::size_t alignment)
        : calls_{calls}, owner_{ctx} {
        if (bytes == 0) {
            return;
        }
        const cl_uint wanted = alignment > sizeof(cl_long16) ? static_cast<cl_uint>(alignment) : 0;
        // See quirk::svm_allocation_fails_after_free.
        for (int attempt = 0; attempt < 8 && address_ == nullptr; ++attempt) {
            address_ = calls.allocate(ctx.get(), flags, bytes, wanted);
        }
        if (address_ == nullptr) {
            fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, "clSVMAlloc",
                 {"the driver has no ", bytes, " bytes at an alignment of ", alignment});
        }
    }
    svm_block(const svm_block&) = delete;
    svm_block& operator=(const svm_block&) = delete;
    ~svm_block() {
        if (address_ != nullptr) {
            calls_.release(owner_.get(), address_);
        }
    }

    [[nodiscard]] void* address() const noexcept { return address_; }

private:
    svm_calls calls_;
    context owner_;
    void* address_ = nullptr;
};

CLPP_DETAIL_BODY std::shared_ptr<const void> allocate_svm(svm_calls calls, const context& ctx,
                                                          cl_bitfield flags, std::size_t bytes,
                                                          std::size_t alignment) {
    const auto block = std::make_shared<svm_block>(calls, ctx, flags, bytes, alignment);
    return {block, block->address()};
}

/// What the leases of shared virtual memory have in common.
class imageless_lease : public lease {
public:
    void share_with_image() final {
        fail<argument_error>(
            CL_INVALID_MEM_OBJECT, "clCreateImage",
            {"shared virtual memory cannot hold an image: it could be freed under a kernel"});
    }
};

/// The last resort, for a queue that took no marker.
CLPP_DETAIL_COLD inline void
finish_before_freeing(queue_reference queue, const std::shared_ptr<const void>& block) noexcept {
    struct in_use {
        queue_reference queue;
        std::shared_ptr<const void> block;
    };
    if (!this_thread.in_driver_callback) {
        clFinish(queue.get());
    } else if (auto* kept = new (std::nothrow) in_use{std::move(queue), block}) {
        release_or_park(
            [](void* parked) noexcept {
                const auto* const used = static_cast<const in_use*>(parked);
                clFinish(used->queue.get());
                delete used;
            },
            kept);
    }
}

class svm_lease final : public imageless_lease {
public:
    svm_lease(std::shared_ptr<const void> block, cl_context its_context) noexcept
        : block_{std::move(block)}, context_{its_context} {}
    svm_lease(const svm_lease&) = delete;
    svm_lease& operator=(const svm_lease&) = delete;

    ~svm_lease() override {
        for (queue_reference& user : users_) {
            try {
                fence_on(user.get()).then([kept = block_](cl_int /*status*/) {});
            } catch (...) {
                finish_before_freeing(std::move(user), block_);
            }
        }
    }

    void note_use(cl_command_queue queue) override {
        const std::lock_guard held{mutex_};
        for (const queue_reference& user : users_) {
            if (user.get() == queue) {
                return;
            }
        }
        if (context_of(queue) == context_) { // Else the command is about to be refused.
            users_.push_back(queue_reference::retain(queue));
        }
    }

private:
    std::shared_ptr<const void> block_;
    cl_context context_;
    std::mutex mutex_; // Guards what follows.
    std::vector<queue_reference> users_;
};

class joint_lease final : public imageless_lease {
public:
    explicit joint_lease(std::span<lease* const> parts) {
        for (lease* part : parts) {
            if (part != nullptr) {
                parts_.push_back(part->shared_from_this());
            }
        }
    }

    void note_use(cl_command_queue queue) override {
        for (const std::shared_ptr<lease>& part : parts_) {
            part->note_use(queue);
        }
    }

private:
    std::vector<std::shared_ptr<lease>> parts_;
};

CLPP_DETAIL_BODY std::shared_ptr<lease> lease_until_idle(std::shared_ptr<const void> block,
                                                         cl_context its_context) {
    return std::make_shared<svm_lease>(std::move(block), its_context);
}

CLPP_DETAIL_BODY std::shared_ptr<lease> join_leases(std::span<lease* const> parts) {
    return std::make_shared<joint_lease>(parts);
}

} // namespace clpp::detail
