#pragma once

#include <clpp/detail/base/parking.hpp>
#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/error.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY cl_int reported_status(cl_event event) {
    return query<event_info, CL_EVENT_COMMAND_EXECUTION_STATUS>(getter_of(event));
}

CLPP_DETAIL_BODY cl_int peek_status(cl_event event) noexcept {
    cl_int status = CL_QUEUED;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status;
}

CLPP_DETAIL_BODY cl_int status_of(cl_event event) {
    const cl_int status = reported_status(event);
    // The wait returns at once. See quirk::failed_command_reads_complete.
    return status == CL_COMPLETE && !this_thread.in_driver_callback ? clWaitForEvents(1, &event)
                                                                    : status;
}

CLPP_DETAIL_BODY cl_command_queue queue_of(cl_event event) {
    return query_raw<cl_command_queue>(event, event_info::command_queue);
}

/// clWaitForEvents, unless a callback asks about an event that is over.
inline cl_int wait_status(cl_event event) noexcept {
    prepare_to_block();
    if (this_thread.in_driver_callback && peek_status(event) <= CL_COMPLETE) {
        return CL_SUCCESS;
    }
    const cl_int status = clWaitForEvents(1, &event);
    release_parked();
    return status;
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

CLPP_DETAIL_BODY void wait_for(cl_event event) {
    if (const cl_int status = wait_status(event); status != CL_SUCCESS) {
        fail_wait(event, status);
    }
    if (reported_status(event) < 0) { // See quirk::wait_hides_failed_user_event.
        fail_wait(event, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    }
}

CLPP_DETAIL_BODY void outlast(cl_event event) noexcept {
    // A wait can itself fail, say for lack of memory, while the command still runs.
    for (int attempt = 0; attempt < 8; ++attempt) {
        const cl_int status = wait_status(event);
        if (status == CL_SUCCESS || status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
            return;
        }
    }
}

} // namespace clpp::detail
