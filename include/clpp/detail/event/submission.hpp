// Where a command goes, and what it waits for: all that the code behind a command knows of a queue.
#pragma once

#include <clpp/detail/event/queue_state.hpp>
#include <clpp/event.hpp>

#include <concepts>
#include <memory>
#include <vector>

namespace clpp::detail {

/// The arguments that every clEnqueue function has, and the state of the queue.
struct submission {
    cl_command_queue queue = nullptr;
    queue_state* state = nullptr;
    cl_bool blocking = CL_FALSE;
    cl_uint wait_count = 0;
    const cl_event* waits = nullptr;
    cl_event* done = nullptr;
};

template <class Enqueue>
concept enqueuer = std::invocable<const Enqueue&, const submission&>;

/// A reference to an `enqueuer` of any type, so that the code around a command need not be a
/// template.
class any_enqueuer {
public:
    template <enqueuer Enqueue>
    any_enqueuer(const Enqueue& enqueue) noexcept // NOLINT(*-explicit-*)
        : enqueue_{&enqueue}, call_{[](const void* erased, const submission& to) {
              (*static_cast<const Enqueue*>(erased))(to);
          }} {}

    void operator()(const submission& to) const { call_(enqueue_, to); }

private:
    const void* enqueue_;
    void (*call_)(const void*, const submission&);
};

/// Receives the event of a command for which the user has asked for none, if the queue needs one.
class spare_event {
public:
    explicit spare_event(const queue_state& queue) noexcept : queue_{queue} {}
    spare_event(const spare_event&) = delete;
    spare_event& operator=(const spare_event&) = delete;
    ~spare_event() {
        if (done_ != nullptr) [[unlikely]] {
            queue_.events().adopt(done_);
        }
    }

    /// For `submission::done`.
    [[nodiscard]] cl_event* slot() noexcept { return queue_.needs_events() ? &done_ : nullptr; }

private:
    const queue_state& queue_;
    cl_event done_ = nullptr;
};

inline cl_context context_of(cl_command_queue queue) {
    return query_raw<cl_context>(queue, queue_info::context);
}

inline const context& context_of(const submission& to) noexcept { return to.state->owner(); }

/// Enqueues a command after the events `awaited`, and returns its own.
event submit_after(queue_state& queue, const std::vector<event>& awaited, any_enqueuer enqueue);

/// For a command that blocks. It throws if the queue has failed, before or meanwhile.
void enqueue_blocking(const submission& to, any_enqueuer enqueue);

/// For a command with nothing to do, such as a copy of no elements. It must still give an event,
/// and hold up later commands until what it waits for is done.
void enqueue_nothing(const submission& to);

void enqueue_barrier(const submission& to);

/// An event that completes when the commands so far on `queue` are done.
event fence_on(queue_state& queue);

/// Makes several commands do the work of one submission, each after the one before it.
class command_chain {
public:
    explicit command_chain(const submission& whole) noexcept;

    void add(bool is_last, any_enqueuer enqueue);

private:
    submission next_;
    cl_event* done_;
    bool needs_events_;
    event_reference previous_;
};

/// Calls `enqueue` so that later commands come after it, on an out-of-order queue too.
void enqueue_ahead_of_all(const submission& to, any_enqueuer enqueue);

/// Calls `enqueue` so that, if `to` blocks, the command is complete afterwards. A blocking write
/// alone promises only that the host memory is free, not that another queue sees the data.
void enqueue_to_completion(const submission& to, any_enqueuer enqueue);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_EVENTS)
#include <clpp/detail/event/submission.ipp>
#endif
