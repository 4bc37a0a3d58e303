// A pool's block while a buffer uses it.
#pragma once

#include <clpp/detail/device/destructor_callback.hpp>
#include <clpp/detail/memory/resource.hpp>
#include <clpp/detail/pool/pool_store.ipp>

namespace clpp::detail {

/// Collects the queues that use a block, and returns the block to its pool with a fence on each.
class pooled_resource final : public resource {
public:
    pooled_resource(std::shared_ptr<pool_store> store, std::size_t bytes)
        : resource{store->get_context()}, store_{std::move(store)},
          block_{store_->take_block(bytes)} {
        ask_for_reports();
    }

    [[nodiscard]] const memory& storage() const noexcept { return block_.storage; }

    void note_use(queue_state& user) override {
        // The command itself refuses a queue of another context.
        if (user.raw() == store_->home().raw() || user.owner() != owner()) {
            return;
        }
        const std::lock_guard lock{mutex_};
        if (std::ranges::find(other_queues_, user.raw(), &queue_state::raw) !=
            other_queues_.end()) {
            return;
        }
        if (!has_passed(block_.home_fence)) {
            submit_after(user, {block_.home_fence},
                         [](const submission& to) { enqueue_barrier(to); });
        }
        other_queues_.push_back(user.shared_from_this());
    }

    void note_slice(cl_mem slice) override {
        const std::lock_guard lock{mutex_};
        if (!block_.slices) {
            block_.slices = std::make_shared<char>();
        }
        register_destructor_callback([token = block_.slices] {}, slice,
                                     clSetMemObjectDestructorCallback,
                                     "clSetMemObjectDestructorCallback");
    }

    pooled_resource(const pooled_resource&) = delete;
    pooled_resource& operator=(const pooled_resource&) = delete;
    ~pooled_resource() override {
        if (!set_fences()) {
            block_.storage = {}; // Without fences, only the driver knows when the block is free.
        }
        store_->take_back(std::move(block_));
    }

private:
    bool set_fences() noexcept try {
        block_.unfenced = std::move(other_queues_);
        if (!this_thread.in_driver_callback) {
            store_->fence(block_);
        }
        return true;
    } catch (...) {
        return false;
    }

    std::shared_ptr<pool_store> store_;
    pool_block block_;
    postponing_mutex mutex_; // Guards what follows.
    std::vector<std::shared_ptr<queue_state>> other_queues_;
};

} // namespace clpp::detail
