// What clpp needs to know and do about raw events.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/error.hpp>

namespace clpp::detail {

/// Whether this thread runs an event's callback, where OpenCL forbids a wait even for a finished
/// event.
inline thread_local bool inside_callback = false;

/// As the driver reports it. Safe inside a callback.
inline cl_int reported_status(cl_event event) {
    return query<event_info, CL_EVENT_COMMAND_EXECUTION_STATUS>(getter_of(event));
}

/// CL_QUEUED down to CL_COMPLETE, or the negative code of a failure.
inline cl_int status_of(cl_event event) {
    const cl_int status = reported_status(event);
    // Intel reports a failed command as complete; only a wait, which returns at once, tells.
    return status == CL_COMPLETE && !inside_callback ? clWaitForEvents(1, &event) : status;
}

/// NULL for a user event.
inline cl_command_queue queue_of(cl_event event) {
    return query_raw<cl_command_queue>(event, event_info::command_queue);
}

/// Makes sure that the event's command gets to run, if it is on another queue than `except`.
inline void flush_for(cl_event event, cl_command_queue except = nullptr) {
    if (reported_status(event) <= CL_COMPLETE) {
        return;
    }
    if (cl_command_queue queue = queue_of(event); queue != nullptr && queue != except) {
        // A queue whose last handle has died is flushed already, and Intel no longer knows it.
        if (const cl_int status = clFlush(queue); status != CL_INVALID_COMMAND_QUEUE) {
            check(status, "clFlush");
        }
    }
}

/// clWaitForEvents, unless a callback asks about an event that is over.
inline cl_int wait_status(cl_event event) noexcept {
    cl_int status = CL_QUEUED;
    if (inside_callback) {
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    }
    return status <= CL_COMPLETE ? CL_SUCCESS : clWaitForEvents(1, &event);
}

[[noreturn]] CLPP_DETAIL_COLD inline void fail_wait(cl_event event, cl_int status) {
    if (status != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
        fail(status, "clWaitForEvents");
    }
    const cl_int its_status = reported_status(event);
    if (its_status == CL_OUT_OF_RESOURCES) { // Its causes are too many to guess without the list.
        fail_with(its_status, "clWaitForEvents", {"the command failed, or one that it waited for"});
    }
    fail(its_status < 0 ? its_status : status, "clWaitForEvents",
         {"the command failed, or one that it waited for"});
}

inline void wait_for(cl_event event) {
    if (const cl_int status = wait_status(event); status != CL_SUCCESS) [[unlikely]] {
        fail_wait(event, status);
    }
    // NVIDIA's wait for a failed user event succeeds.
    if (reported_status(event) < 0) [[unlikely]] {
        fail_wait(event, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    }
}

/// Waits until the command is over, well or badly. For destructors that guard host memory.
inline void outlast(cl_event event) noexcept {
    // A wait can itself fail, say for lack of memory, while the command still runs.
    for (int attempt = 0; attempt < 8; ++attempt) {
        const cl_int status = wait_status(event);
        if (status == CL_SUCCESS || status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
            return;
        }
    }
}

} // namespace clpp::detail
