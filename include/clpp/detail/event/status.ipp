#pragma once

#include <clpp/detail/base/deferred_release.hpp>
#include <clpp/detail/base/tasks.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/error.hpp>

#include <string>

namespace clpp::detail {

CLPP_DETAIL_BODY void throw_failure(const failure& why, const char* call, pieces what) {
    const std::string subject = concat(what);
    const auto throw_nested = [&](const char* thrown) {
        std::throw_with_nested(error{
            why.code, describe_error(why.code, call, {subject, "; a callback threw: ", thrown})});
    };
    try {
        if (why.cause) {
            std::rethrow_exception(why.cause);
        }
    } catch (const std::exception& thrown) {
        throw_nested(thrown.what());
    } catch (...) {
        throw_nested("something that is no std::exception");
    }
    if (why.code == CL_OUT_OF_RESOURCES) { // This code has many causes, so the message lists them.
        fail_with(why.code, call, {subject});
    }
    fail(why.code, call, {subject});
}

inline cl_int ask_status(cl_event event, cl_int& status) noexcept {
    for (const reporting_event* known = now_reporting; known != nullptr; known = known->outer) {
        if (known->event == event) {
            status = known->status;
            return CL_SUCCESS;
        }
    }
    return clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                          nullptr);
}

CLPP_DETAIL_BODY cl_int reported_status(cl_event event) {
    cl_int status = CL_QUEUED;
    check(ask_status(event, status), "clGetEventInfo");
    return status;
}

CLPP_DETAIL_BODY cl_int peek_status(cl_event event) noexcept {
    cl_int status = CL_QUEUED;
    ask_status(event, status);
    return status;
}

CLPP_DETAIL_BODY cl_command_queue queue_of(cl_event event) {
    return query_raw<cl_command_queue>(event, event_info::command_queue);
}

CLPP_DETAIL_BODY void require_may_block(const char* call) {
    require_own_process(call);
    if (this_thread.in_driver_callback) {
        fail(CL_INVALID_OPERATION, call,
             {"a callback must not block on OpenCL; use async() with then(), or hand the work to a "
              "thread of your own"});
    }
}

/// clWaitForEvents, unless a callback asks about an event that is over.
inline cl_int wait_status(cl_event event) noexcept {
    prepare_to_block();
    if (this_thread.in_driver_callback && peek_status(event) <= CL_COMPLETE) {
        return CL_SUCCESS;
    }
    const cl_int status = clWaitForEvents(1, &event);
    run_deferred_releases();
    return status;
}

CLPP_DETAIL_BODY void require_may_wait_for(cl_event event) {
    constexpr const char* call = "clWaitForEvents";
    require_own_process(call);
    prepare_to_block();
    if (this_thread.in_driver_callback && reported_status(event) > CL_COMPLETE) {
        require_may_block(call);
    }
}

CLPP_DETAIL_BODY cl_int wait_for(cl_event event) {
    require_may_wait_for(event);
    const cl_int waited = wait_status(event);
    if (!reports_failed_command(waited)) {
        check(waited, "clWaitForEvents");
    }
    // NVIDIA's wait and Intel's status can each hide a failure, so both are looked at
    // (quirk::wait_hides_failed_user_event, quirk::failed_command_reads_complete).
    const cl_int status = reported_status(event);
    return status < 0 ? status : waited;
}

CLPP_DETAIL_BODY void wait_ignoring_failure(cl_event event) noexcept {
    // A wait can itself fail, say for lack of memory, while the command still runs.
    for (int attempt = 0; attempt < 8 && !is_forked_child; ++attempt) {
        const cl_int status = wait_status(event);
        if (status == CL_SUCCESS || status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
            return;
        }
    }
}

} // namespace clpp::detail
