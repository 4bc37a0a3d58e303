// Where a command goes, and what it waits for: all that the code behind a verb knows of a queue.
#pragma once

#include <clpp/detail/event/gate_summary.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/handle.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/event.hpp>

#include <concepts>

namespace clpp::detail {

/// The arguments that every clEnqueue function has.
struct submission {
    cl_command_queue queue = nullptr;
    cl_bool blocking = CL_FALSE;
    cl_uint wait_count = 0;
    const cl_event* waits = nullptr;
    cl_event* done = nullptr;
};

template <class Enqueue>
concept enqueuer = std::invocable<const Enqueue&, const submission&>;

/// Takes the event of a command that the user has asked no event for, while a gate needs one.
class spare_event {
public:
    explicit spare_event(cl_command_queue queue) noexcept : queue_{queue} {}
    spare_event(const spare_event&) = delete;
    spare_event& operator=(const spare_event&) = delete;
    ~spare_event() {
        if (done_ != nullptr) [[unlikely]] {
            hand_to_gates();
        }
    }

    /// For `submission::done`.
    [[nodiscard]] cl_event* slot() noexcept {
        return gates.keep_event != nullptr ? &done_ : nullptr;
    }

private:
    CLPP_DETAIL_COLD void hand_to_gates() const noexcept;

    cl_command_queue queue_;
    cl_event done_ = nullptr;
};

inline cl_context context_of(cl_command_queue queue) {
    return query_raw<cl_context>(queue, queue_info::context);
}

bool is_in_order(cl_command_queue queue);

/// For a command with nothing to do, such as a copy of no elements. It must still give an event,
/// and hold up later commands until what it waits for is done.
void enqueue_nothing(const submission& to);

/// What an event that may outlive the user's handles to `queue` must hold on to.
queue_reference queue_for_event(cl_command_queue queue);

/// An event that completes when the commands so far on `queue` are done.
event fence_on(cl_command_queue queue);

/// Makes several commands do the work of one submission, each after the one before it.
class command_chain {
public:
    explicit command_chain(const submission& whole)
        : next_{whole}, done_{whole.done},
          needs_events_{gates.keep_event != nullptr || !is_in_order(whole.queue)} {}

    void add(bool is_last, const enqueuer auto& enqueue) {
        cl_event done = nullptr;
        next_.done = is_last ? done_ : needs_events_ ? &done : nullptr;
        enqueue(next_);
        previous_ = adopt_command(next_.queue, done);
        next_.wait_count = previous_ ? 1 : 0;
        next_.waits = previous_ ? address_of_raw(previous_) : nullptr;
    }

private:
    submission next_;
    cl_event* done_;
    bool needs_events_;
    event previous_;
};

/// Calls `enqueue` so that, if `to` blocks, the command is complete afterwards. A blocking write
/// alone promises only that the host memory is free, not that another queue sees the data.
void enqueue_to_completion(const submission& to, const enqueuer auto& enqueue) {
    if (to.blocking == CL_FALSE) {
        enqueue(to);
        return;
    }
    cl_event done = nullptr;
    submission tracked = to;
    tracked.done = &done;
    enqueue(tracked);
    event finished = adopt_command(to.queue, done);
    finished.wait();
    if (to.done != nullptr) {
        *to.done = finished.detach();
    }
}

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/submission.ipp>
#endif
