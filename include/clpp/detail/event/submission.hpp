// Where a command goes, and what it waits for: all that the code behind a verb knows of a queue.
#pragma once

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

/// Keeps a queue alive for an object that needs none of its verbs.
class queue_reference : public handle<queue_reference, cl_command_queue> {};

inline cl_context context_of(cl_command_queue queue) {
    return query_raw<cl_context>(queue, queue_info::context);
}

bool is_in_order(cl_command_queue queue);

/// For a command with nothing to do, such as a copy of no elements. It must still give an event,
/// and hold up later commands until what it waits for is done.
void enqueue_nothing(const submission& to);

/// An event that completes when the commands so far on `queue` are done.
event fence_on(cl_command_queue queue);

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
    event finished = event::adopt(done);
    finished.wait();
    if (to.done != nullptr) {
        *to.done = finished.detach();
    }
}

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/submission.ipp>
#endif
