// What a continuation knows and its OpenCL event does not.
#pragma once

#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/callback_registry.hpp>

#include <exception>
#include <memory>
#include <mutex>
#include <utility>

namespace clpp::detail {

/// Shared by the copies of a continuation, also by those that were sliced to `event`.
class outcome {
public:
    /// What the continuation's callable threw, if anything.
    [[nodiscard]] std::exception_ptr thrown() {
        const std::lock_guard held{mutex_};
        return thrown_;
    }

    /// Called after the callable has run, and before the event is set. The lock orders the callable
    /// before a waiter, whatever the driver does.
    void record(std::exception_ptr thrown) noexcept {
        const std::lock_guard held{mutex_};
        std::swap(thrown_, thrown);
    }

    /// Takes `follower` to run it when the event is set, unless that has happened. No driver takes
    /// part, for quirk::callbacks_are_slow.
    bool take(std::unique_ptr<event_callback>& follower) noexcept {
        const std::lock_guard held{mutex_};
        if (!is_set_) {
            followers_.push(std::move(follower));
        }
        return !is_set_;
    }

    /// Called after the event is set to `status`.
    void run_followers(cl_int status) noexcept {
        {
            const std::lock_guard held{mutex_};
            is_set_ = true; // From here on, nobody adds to the list.
        }
        while (std::unique_ptr<task> follower = followers_.pop()) {
            static_cast<event_callback&>(*follower).status = status;
            run_when_safe(std::move(follower));
        }
    }

private:
    std::mutex mutex_; // Guards what follows.
    std::exception_ptr thrown_;
    bool is_set_ = false;
    task_list followers_;
};

} // namespace clpp::detail
