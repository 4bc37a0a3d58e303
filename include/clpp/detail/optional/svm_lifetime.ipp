#pragma once

#include <clpp/detail/base/deferred_release.hpp>
#include <clpp/detail/base/tasks.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/queue_set.ipp>
#include <clpp/detail/optional/svm_lifetime.hpp>

#include <new>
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
        // NVIDIA fails once or twice just after a free (quirk::svm_allocation_fails_after_free).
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
        if (address_ != nullptr && !is_forked_child) {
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

/// For a queue that has refused a fence: waits for all its commands, and keeps `block` until then.
CLPP_DETAIL_COLD inline void
finish_before_freeing(const std::shared_ptr<queue_state>& queue,
                      const std::shared_ptr<const void>& block) noexcept {
    struct in_use {
        std::shared_ptr<queue_state> queue;
        std::shared_ptr<const void> block;
    };
    if (!this_thread.in_driver_callback) {
        queue->finish();
    } else if (auto* kept = new (std::nothrow) in_use{queue, block}) {
        defer_release(
            [](void* deferred) noexcept {
                const auto* const used = static_cast<const in_use*>(deferred);
                used->queue->finish();
                delete used;
            },
            kept);
    }
}

class svm_resource final : public resource {
public:
    svm_resource(const context& ctx, std::shared_ptr<const void> block)
        : resource{ctx}, block_{std::move(block)} {
        ask_for_reports();
    }
    svm_resource(const svm_resource&) = delete;
    svm_resource& operator=(const svm_resource&) = delete;

    ~svm_resource() override {
        for (const std::shared_ptr<queue_state>& user : users_.take()) {
            try {
                fence_on(*user).then([kept = block_](cl_int /*status*/) {});
            } catch (...) {
                finish_before_freeing(user, block_);
            }
        }
    }

    [[nodiscard]] bool is_shared_virtual_memory() const noexcept override { return true; }

    void note_use(queue_state& queue) override {
        // A command on a queue of another context is about to be refused.
        if (queue.owner() == owner()) {
            users_.add(queue);
        }
    }

private:
    std::shared_ptr<const void> block_;
    queue_set users_;
};

class joint_resource final : public resource {
public:
    explicit joint_resource(std::span<resource* const> parts) : resource{parts.front()->owner()} {
        ask_for_reports();
        for (resource* part : parts) {
            if (part != nullptr) {
                parts_.push_back(share(part));
            }
        }
    }

    [[nodiscard]] const char* conflict(const box& region, access use) const override {
        for (const std::shared_ptr<resource>& part : parts_) {
            // The signature says whether the kernel writes the first part. The others count as
            // read.
            if (const char* found = part->conflict(region, std::exchange(use, access::read))) {
                return found;
            }
        }
        return nullptr;
    }

    void note_use(queue_state& queue) override {
        for (const std::shared_ptr<resource>& part : parts_) {
            part->note_use(queue);
        }
    }

private:
    std::vector<std::shared_ptr<resource>> parts_;
};

CLPP_DETAIL_BODY std::shared_ptr<resource> make_svm_resource(const context& ctx,
                                                             std::shared_ptr<const void> block) {
    return std::make_shared<svm_resource>(ctx, std::move(block));
}

CLPP_DETAIL_BODY std::shared_ptr<resource> join_resources(std::span<resource* const> parts) {
    return std::make_shared<joint_resource>(parts);
}

} // namespace clpp::detail
