// A block while it is lent.
#pragma once

#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/device/destructor_callback.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/resource.hpp>
#include <clpp/detail/pool/pool_block.hpp>
#include <clpp/detail/pool/pool_store.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace clpp::detail {

/// Collects the queues that use a block, and hands it back with a fence on each.
class loan final : public resource {
public:
    loan(std::shared_ptr<pool_store> store, std::size_t bytes)
        : resource{store->get_context()}, store_{std::move(store)}, block_{store_->lend(bytes)} {
        ask_for_reports();
    }

    [[nodiscard]] const memory& storage() const noexcept { return block_.storage; }

    void note_use(queue_state& user) override {
        // The command itself refuses a queue of another context.
        if (user.raw() == store_->home().raw() || user.owner() != owner()) {
            return;
        }
        const std::lock_guard held{mutex_};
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
        const std::lock_guard held{mutex_};
        if (!block_.slices) {
            block_.slices = std::make_shared<char>();
        }
        hand_over(make_task([token = block_.slices] {}), slice, clSetMemObjectDestructorCallback,
                  "clSetMemObjectDestructorCallback");
    }

    loan(const loan&) = delete;
    loan& operator=(const loan&) = delete;
    ~loan() override {
        if (!set_fences()) {
            block_.storage = {}; // Only the driver can tell when it is free.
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
