/// @file
/// The verbs of a queue, without blocking.
#pragma once

#include <clpp/detail/commands/verbs.hpp>
#include <clpp/detail/event/gate.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/event.hpp>
#include <clpp/mapping.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

/// The raw wait list of a command on `queue`, with everything done that it takes to wait safely.
inline std::vector<cl_event> prepare_waits(cl_command_queue queue,
                                           const std::vector<event>& events) {
    constexpr const char* call = "clpp::queue::after";
    std::vector<cl_event> waits(events.size());
    for (std::size_t i = 0; i < waits.size(); ++i) {
        cl_event awaited = waits[i] = raw(events[i], call);
        require_context(context_of(queue), query_raw<cl_context>(awaited, event_info::context),
                        call, "event");
        const cl_int status = status_of(awaited);
        // Behind an event that has failed already, PoCL 3.1 hangs, and others run the command.
        if (status < 0) {
            fail(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, call,
                 {"event ", i, " has failed with ", error_name(status), " (", status, ")"});
        }
        if (status != CL_COMPLETE && gate::any()) {
            gate::note_wait(queue, awaited, queue_of(awaited));
        }
        flush_for(awaited, queue);
    }
    return waits;
}

} // namespace detail

/// What `queue::async` and `queue::after` return: the queue's verbs, none of which blocks.
class [[nodiscard]] async_queue : public detail::verbs<async_queue> {
public:
    /// An event that completes with the events given to `after`, or if there are none, with all
    /// earlier commands of the queue.
    [[nodiscard]] event marker() const { return submit({"marker"}, detail::enqueue_nothing); }

private:
    friend detail::access;
    friend detail::dispatch;

    static constexpr bool blocks = false;

    async_queue(cl_command_queue queue, std::vector<event> waits)
        : queue_{detail::queue_reference::retain(queue)}, waits_{std::move(waits)} {}

    template <detail::enqueuer Enqueue>
    event submit(const detail::command_label& /*label*/, const Enqueue& enqueue) const {
        cl_command_queue queue = detail::raw(queue_, "clpp::async_queue");
        const std::vector<cl_event> waits = detail::prepare_waits(queue, waits_);
        cl_event done = nullptr;
        enqueue(detail::submission{queue, CL_FALSE, static_cast<cl_uint>(waits.size()),
                                   waits.empty() ? nullptr : waits.data(), &done});
        return event::adopt(done);
    }

    detail::queue_reference queue_;
    std::vector<event> waits_;
};

} // namespace clpp
