// How many callbacks on the commands of a queue have yet to run.
#pragma once

#include <atomic>
#include <memory>
#include <utility>

namespace clpp::detail {

/// Both numbers only grow, so that a waiter cannot miss one callback's end for another's start.
struct callback_count {
    std::atomic<unsigned> started{0};
    std::atomic<unsigned> ended{0};
};

/// Counts one callback for as long as it lives.
class counted_callback {
public:
    /// `count` is NULL for a callback that follows no queue.
    explicit counted_callback(std::shared_ptr<callback_count> count) noexcept
        : count_{std::move(count)} {
        if (count_) {
            ++count_->started;
        }
    }
    counted_callback(const counted_callback&) = delete;
    counted_callback& operator=(const counted_callback&) = delete;
    ~counted_callback() {
        if (count_) {
            ++count_->ended;
            count_->ended.notify_all();
        }
    }

private:
    std::shared_ptr<callback_count> count_;
};

} // namespace clpp::detail
