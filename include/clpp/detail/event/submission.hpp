// How a verb reaches a queue.
//
// Each verb is written once, in a base class of everything that takes commands. Such a `Target` has
//  - `blocks`: whether its verbs return only when they are done with host memory;
//  - `submit(label, enqueue)`, which calls `enqueue` with a `submission`. If it does not block, it
//    returns the event.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/handle.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/error.hpp>
#include <clpp/transfer.hpp>

#include <concepts>
#include <cstddef>
#include <string_view>
#include <utility>

namespace clpp::detail {

/// The arguments that every clEnqueue function has.
struct submission {
    cl_command_queue queue = nullptr;
    cl_bool blocking = CL_FALSE;
    cl_uint wait_count = 0;
    const cl_event* waits = nullptr;
    cl_event* done = nullptr;
};

/// What a command is, for a target that keeps records.
struct command_label {
    std::string_view name;
    std::size_t bytes = 0;
};

template <class Enqueue>
concept enqueuer = std::invocable<const Enqueue&, const submission&>;

inline cl_context context_of(cl_command_queue queue) {
    return query_raw<cl_context>(queue, queue_info::context);
}

/// A command with nothing to do still has an event, and still passes on what it waits for.
inline void enqueue_nothing(const submission& to) {
    if (to.done != nullptr || to.wait_count != 0) {
        check(clEnqueueMarkerWithWaitList(to.queue, to.wait_count, to.waits, to.done),
              "clEnqueueMarkerWithWaitList");
    }
}

/// Calls `enqueue` so that, if `to` blocks, the command is complete afterwards. A blocking write
/// alone promises only that the host memory is free, not that another queue sees the data.
inline void enqueue_to_completion(const submission& to, const enqueuer auto& enqueue) {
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

/// The three shapes of a verb. Targets befriend this.
struct dispatch {
    /// For a command on the device alone: returns nothing, or an event.
    template <class Target>
    static auto command(const Target& target, const command_label& label,
                        const enqueuer auto& enqueue) {
        return target.submit(label, enqueue);
    }

    /// For a command that borrows host memory: returns nothing, or a transfer.
    template <class Target>
    static auto borrowing(const Target& target, const command_label& label,
                          const enqueuer auto& enqueue) {
        if constexpr (Target::blocks) {
            target.submit(label, enqueue);
        } else {
            return transfer{target.submit(label, enqueue)};
        }
    }

    /// For a command that fills `result`, whose memory a move leaves in place: returns it, or a
    /// pending one.
    template <class Target, std::movable Result>
    static auto producing(const Target& target, const command_label& label, Result& result,
                          const enqueuer auto& enqueue) {
        if constexpr (Target::blocks) {
            target.submit(label, enqueue);
            return std::move(result);
        } else {
            transfer command{target.submit(label, enqueue)};
            return access::make<pending<Result>>(std::move(result), std::move(command));
        }
    }

    template <class Target>
    static constexpr bool blocks = Target::blocks;
};

/// Host memory that `Target` can read: a temporary only if it is done before it returns.
template <class Range, class T, class Target>
concept source_range = range_of<Range, T> && (dispatch::blocks<Target> || not_a_temporary<Range>);

} // namespace clpp::detail
