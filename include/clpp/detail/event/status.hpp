// Asking the driver about raw events, and waiting for them.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/handle.hpp>
#include <clpp/detail/info/query.hpp>

#include <exception>

namespace clpp::detail {

/// A plain reference to a queue, without its state or its commands.
class queue_reference : public handle<queue_reference, cl_command_queue> {
public:
    queue_reference() = default;
};

/// Likewise for an event.
class event_reference : public handle<event_reference, cl_event> {
public:
    event_reference() = default;
};

/// The status of a user event that can no longer complete.
inline constexpr cl_int abandoned = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

/// Why a command has failed or was dropped. It is false if nothing went wrong.
struct failure {
    cl_int code = CL_COMPLETE;
    std::exception_ptr cause{}; ///< What a callback threw, if the failure began with that.

    explicit operator bool() const noexcept { return code < 0; }
};

/// Throws `error`. If a callback has caused the failure, its exception is nested in that.
[[noreturn]] CLPP_DETAIL_COLD void throw_failure(const failure& why, const char* call, pieces what);

/// Whether a blocking call that returns `status` reports a command that has run and failed, which
/// may be an earlier one. With other codes the driver has only refused the call.
constexpr bool reports_failed_command(cl_int status) noexcept {
    constexpr cl_int vendors_own_error = -9999; // See quirk::has_an_error_code_of_its_own.
    return status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ||
           status == CL_OUT_OF_RESOURCES || status == CL_INVALID_COMMAND_QUEUE ||
           status == CL_DEVICE_NOT_AVAILABLE || status == vendors_own_error;
}

/// An event whose callback this thread is running, and its status. rusticl deadlocks if it is asked
/// for that status there (quirk::event_is_locked_in_callbacks).
struct reporting_event {
    cl_event event;
    cl_int status;
    const reporting_event* outer; ///< Of a callback further down the stack.
};

CLPP_DETAIL_SHARED inline constinit thread_local const reporting_event* now_reporting = nullptr;

/// The event's status as the driver reports it. This is safe inside a callback.
cl_int reported_status(cl_event event);

/// The same for code that must not throw. If the driver does not answer, it is CL_QUEUED.
cl_int peek_status(cl_event event) noexcept;

/// NULL for a user event.
cl_command_queue queue_of(cl_event event);

/// Throws if this thread would wait for ever: inside a driver's callback, or after a fork.
void require_may_block(const char* call);

/// The same, but a callback may wait for an event that is over.
void require_may_wait_for(cl_event event);

/// Waits until the command is over, and returns CL_COMPLETE or the code of its failure.
cl_int wait_for(cl_event event);

/// Waits until the command has completed or failed, and reports nothing. For destructors that guard
/// host memory.
void wait_ignoring_failure(cl_event event) noexcept;

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_EVENTS)
#include <clpp/detail/event/status.ipp>
#endif
