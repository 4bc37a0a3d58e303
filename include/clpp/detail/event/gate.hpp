// Which queues the unset user events hold up.
//
// An exception destroys a transfer before the user event that it waits for, so the transfer's
// destructor would wait for ever. It asks here which user events to fail first.
#pragma once

#include <clpp/detail/event/event_callback.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/opencl.hpp>

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <vector>

namespace clpp::detail {

/// The status of a user event that was abandoned.
inline constexpr cl_int abandoned = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

/// Stands for a user event from its creation until it is set.
class gate {
public:
    /// Orders commands against the moments at which queues were held up.
    using moment = std::uint64_t;

    explicit gate(cl_event user_event) noexcept : event_{user_event} {
        const std::lock_guard held{mutex_};
        next_ = first.load();
        first = this;
    }
    gate(const gate&) = delete;
    gate& operator=(const gate&) = delete;
    ~gate() {
        if (open()) {
            settle(event_, abandoned);
        }
    }

    /// Ends the bookkeeping. True for the one caller that must now set the event.
    bool open() noexcept {
        const std::lock_guard held{mutex_};
        return unlink();
    }

    static bool any() noexcept { return first.load() != nullptr; }
    static moment now() noexcept { return clock.load(); }

    /// Records that `waiter`, a queue or an event, waits for `awaited` of the queue `its_queue`.
    static void note_wait(const void* waiter, cl_event awaited, cl_command_queue its_queue) {
        const std::lock_guard held{mutex_};
        for (gate* closed = first; closed != nullptr; closed = closed->next_) {
            const bool behind = closed->event_ == awaited || closed->holds_up(awaited, now()) ||
                                closed->holds_up(its_queue, now());
            if (behind && !closed->holds_up(waiter, now())) {
                closed->waiters_.push_back({waiter, ++clock});
            }
        }
    }

    /// Fails the user events that held up `queue` at `then`.
    static void abandon_before(cl_command_queue queue, moment then) noexcept {
        while (cl_event blocker = take_blocker(queue, then)) {
            settle(blocker, abandoned);
            clReleaseEvent(blocker);
        }
    }

private:
    struct held_up {
        const void* waiter;
        moment since;
    };

    [[nodiscard]] bool holds_up(const void* waiter, moment then) const noexcept {
        for (const held_up& entry : waiters_) {
            if (entry.waiter == waiter) {
                return entry.since <= then;
            }
        }
        return false;
    }

    // Retained, because its owner may destroy it as soon as the lock is gone.
    static cl_event take_blocker(cl_command_queue queue, moment then) noexcept {
        const std::lock_guard held{mutex_};
        for (gate* closed = first; closed != nullptr; closed = closed->next_) {
            if (closed->holds_up(queue, then) && clRetainEvent(closed->event_) == CL_SUCCESS) {
                closed->unlink();
                return closed->event_;
            }
        }
        return nullptr;
    }

    bool unlink() noexcept {
        if (first == this) {
            first = next_;
            return true;
        }
        for (gate* before = first; before != nullptr; before = before->next_) {
            if (before->next_ == this) {
                before->next_ = next_;
                return true;
            }
        }
        return false;
    }

    // NOLINTBEGIN(*-non-const-global-variables): none has a destructor that reaches a driver.
    static inline std::mutex mutex_;
    static inline std::atomic<gate*> first{nullptr};
    static inline std::atomic<moment> clock{0};
    // NOLINTEND(*-non-const-global-variables)

    cl_event event_;
    gate* next_ = nullptr;
    std::vector<held_up> waiters_;
};

/// `outlast` for the destructor of an object that was made amid `exceptions` uncaught exceptions.
/// If another one is unwinding now, nobody will set the user events ahead of the command.
inline void outlast_safely(cl_event command, gate::moment submitted, int exceptions) noexcept {
    try {
        if (gate::any() && std::uncaught_exceptions() > exceptions &&
            reported_status(command) > CL_COMPLETE) {
            gate::abandon_before(queue_of(command), submitted);
        }
    } catch (...) { // NOLINT(bugprone-empty-catch): the wait is all that is left to try.
    }
    outlast(command);
}

} // namespace clpp::detail
