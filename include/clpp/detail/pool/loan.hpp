// A block while it is lent.
#pragma once

#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/device/destructor_callback.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/lease.hpp>
#include <clpp/detail/pool/pool_block.hpp>
#include <clpp/detail/pool/pool_store.hpp>
#include <clpp/queue.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace clpp::detail {

/// Collects the queues that use a block, and hands it back with a fence on each.
class loan final : public lease {
public:
    loan(std::shared_ptr<pool_store> store, std::size_t bytes)
        : store_{std::move(store)}, block_{store_->lend(bytes)} {}

    [[nodiscard]] const memory& storage() const noexcept { return block_.storage; }

    void note_use(cl_command_queue user) override {
        if (user == store_->home().get()) {
            return;
        }
        const std::lock_guard held{mutex_};
        const bool known =
            std::ranges::find(other_queues_, user, &queue::get) != other_queues_.end();
        // The command itself refuses a queue of another context.
        if (known || context_of(user) != store_->get_context().get()) {
            return;
        }
        queue other = queue::retain(user);
        if (!has_passed(block_.home_fence)) {
            other.after(block_.home_fence).barrier();
        }
        other_queues_.push_back(std::move(other));
    }

    void note_slice(cl_mem slice) override {
        const std::lock_guard held{mutex_};
        if (!block_.slices) {
            block_.slices = std::make_shared<char>();
        }
        hand_over(make_task([token = block_.slices] {}), slice, clSetMemObjectDestructorCallback,
                  "clSetMemObjectDestructorCallback");
    }

    // Commands on the image do not report here. So they cannot be made to follow the block's last
    // borrower, who is waited for now, and no later borrower can follow them: the block is not
    // reused.
    void share_with_image() override {
        reusable_ = false;
        if (block_.home_fence) {
            block_.home_fence.wait();
        }
    }

    loan(const loan&) = delete;
    loan& operator=(const loan&) = delete;
    ~loan() override {
        if (!reusable_ || !set_fences()) {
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
    std::atomic<bool> reusable_{true};
    postponing_mutex mutex_; // Guards what follows.
    std::vector<queue> other_queues_;
};

} // namespace clpp::detail
