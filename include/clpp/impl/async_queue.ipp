#pragma once

#include <clpp/async_queue.hpp>
#include <clpp/detail/event/gate.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::vector<cl_event> prepare_waits(cl_command_queue queue,
                                                     const std::vector<event>& events) {
    constexpr const char* call = "clpp::queue::after";
    std::vector<cl_event> waits(events.size());
    for (std::size_t i = 0; i < waits.size(); ++i) {
        cl_event awaited = waits[i] = raw(events[i], call);
        require_context(context_of(queue), query_raw<cl_context>(awaited, event_info::context),
                        call, "event");
        const cl_int status = status_of(awaited);
        // See quirk::ignores_earlier_failure.
        if (status < 0) {
            blame_callback(awaited, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, call);
            fail(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, call,
                 {"event ", i, " has failed with ", error_name(status), " (", status, ")"});
        }
        if (status != CL_COMPLETE) {
            note_wait(queue, awaited);
        }
        flush_for(awaited, queue);
    }
    return waits;
}

} // namespace clpp::detail

namespace clpp {

CLPP_DETAIL_BODY async_queue::async_queue(cl_command_queue queue, std::vector<event> waits)
    : queue_{detail::queue_reference::retain(queue)}, waits_{std::move(waits)} {}

CLPP_DETAIL_BODY event async_queue::marker() const {
    return submit({"marker"}, detail::enqueue_nothing);
}

} // namespace clpp
