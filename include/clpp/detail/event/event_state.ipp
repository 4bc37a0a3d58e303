// What the copies of an event share. An event owns all that clpp has attached to it.
#pragma once

#include <clpp/detail/event/command_tracker.ipp>

#include <exception>

namespace clpp::detail {

/// What a continuation knows and its OpenCL event does not.
class continuation_state {
public:
    /// What the continuation's callable threw, if anything.
    [[nodiscard]] std::exception_ptr thrown() {
        const std::lock_guard lock{mutex_};
        return thrown_;
    }

    /// Called after the callable has run, and before the event is set. Whatever the driver does,
    /// the lock makes the callable's writes visible to a waiter.
    void set_thrown(std::exception_ptr thrown) noexcept {
        const std::lock_guard lock{mutex_};
        std::swap(thrown_, thrown);
    }

    /// Takes `follower`, to run it when the event is set. Returns false if it is set already. This
    /// bypasses the driver, for quirk::callbacks_are_slow.
    bool add_follower(std::unique_ptr<event_callback>& follower) noexcept {
        const std::lock_guard lock{mutex_};
        if (!is_set_) {
            followers_.push(std::move(follower));
        }
        return !is_set_;
    }

    /// Called after the event is set to `status`.
    void run_followers(cl_int status) noexcept {
        {
            const std::lock_guard lock{mutex_};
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

/// An event of the C API has no such state.
struct event_state {
    /// The queue of the command, or of the command that a continuation follows. Some drivers need
    /// it kept alive: see quirk::events_need_their_queue.
    std::shared_ptr<queue_state> queue{};
    queue_position position = 0;       ///< 0 for a host event.
    std::shared_ptr<wait_node> node{}; ///< The host event itself, or what the command waits for.
    std::shared_ptr<continuation_state> continuation{};
    std::uint64_t check_ticket = 0; ///< See `device_check`.

    [[nodiscard]] bool is_command() const noexcept { return position != 0; }

    /// The tracker of `queue`. This never allocates, because the queue has made an event already.
    [[nodiscard]] command_tracker& tracker() const { return command_tracker::of(*queue); }

    /// A failure that clpp knows of, whether or not the event is over.
    [[nodiscard]] failure known_failure() const noexcept {
        return is_command() ? queue->failure_at(position) : node->get_failure();
    }

    /// The outcome of an event that is over, given the `status` that the driver reports.
    [[nodiscard]] failure outcome(cl_int status) const noexcept {
        if (node) {
            node->waits_for_user_event(); // This notices the user events that the C API has set.
        }
        if (is_command()) {
            tracker().collect_finished();
            if (status < 0) {
                queue->report(position, status);
            }
        }
        const failure known = known_failure();
        return known ? known : failure{status};
    }
};

} // namespace clpp::detail
