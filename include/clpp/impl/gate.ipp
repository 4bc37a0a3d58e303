#pragma once

#include <clpp/detail/event/callback_registry.hpp>
#include <clpp/detail/event/gate.hpp>
#include <clpp/detail/event/wait_graph.hpp>
#include <clpp/detail/quirks.hpp>
#include <clpp/error.hpp>

#include <exception>

namespace clpp::detail {

inline void flush_queue(cl_command_queue queue) {
    if (gates.unset_user_events != 0 && has_quirk(queue, quirk::flush_runs_the_queue) &&
        the_wait_graph().postpone_flush(queue)) {
        return;
    }
    // A queue whose last handle has died is flushed already. See quirk::forgets_released_objects.
    if (const cl_int status = clFlush(queue); status != CL_INVALID_COMMAND_QUEUE) {
        check(status, "clFlush");
    }
}

/// Sets a gate's event, and does what has been waiting for that.
inline cl_int settle(cl_event event, cl_int outcome) noexcept {
    if (const cl_int status = clSetUserEventStatus(event, outcome); status != CL_SUCCESS) {
        return status;
    }
    const wait_graph::remains left = the_wait_graph().remove_gate(event);
    if (outcome < 0) {
        the_callback_registry().run_stranded(event, left.commands_since);
        return CL_SUCCESS;
    }
    for (const queue_reference& queue : left.unflushed) {
        try {
            flush_queue(queue.get());
        } catch (...) { // NOLINT(bugprone-empty-catch): a wait for its commands reports that.
        }
    }
    return CL_SUCCESS;
}

CLPP_DETAIL_COLD inline void keep_event(cl_command_queue queue, cl_event command) noexcept {
    try {
        the_wait_graph().keep(queue, event_reference::retain(command));
    } catch (...) { // NOLINT(bugprone-empty-catch): the command is on its way regardless.
    }
}

CLPP_DETAIL_BODY gate::gate(cl_context ctx, gate_kind kind) {
    cl_int status = CL_SUCCESS;
    event_ = event_reference::adopt(clCreateUserEvent(ctx, &status));
    check(status, "clCreateUserEvent");
    the_wait_graph().add_gate(get(), kind);
}

CLPP_DETAIL_BODY gate::~gate() {
    if (!is_set_ && peek_status(get()) > CL_COMPLETE) {
        settle(get(), abandoned);
    }
    the_wait_graph().remove_gate(get()); // It may have been set through the C API.
}

CLPP_DETAIL_BODY cl_int gate::set(cl_int outcome) noexcept {
    const cl_int status = settle(get(), outcome);
    if (status == CL_SUCCESS) {
        is_set_ = true;
    }
    return status;
}

CLPP_DETAIL_BODY void note_wait(cl_command_queue waiter, cl_event awaited) {
    if (gates.unset != 0) {
        const bool must_keep = has_quirk(waiter, quirk::failure_frees_events_in_use);
        the_wait_graph().add_wait(waiter, awaited, queue_of(awaited),
                                  must_keep ? keep_event : nullptr);
    }
}

CLPP_DETAIL_BODY void note_wait(const gate& waiter, cl_event awaited) {
    the_wait_graph().add_wait(waiter.get(), awaited, queue_of(awaited), nullptr);
}

CLPP_DETAIL_BODY void flush_for(cl_event event, cl_command_queue except) {
    if (reported_status(event) <= CL_COMPLETE) {
        return;
    }
    if (cl_command_queue queue = queue_of(event); queue != nullptr && queue != except) {
        flush_queue(queue);
    }
}

CLPP_DETAIL_BODY void outlast_safely(cl_event command, moment made, int exceptions) noexcept {
    try {
        if (gates.unset_user_events != 0 && std::uncaught_exceptions() > exceptions &&
            reported_status(command) > CL_COMPLETE) {
            for (const event_reference& ahead :
                 the_wait_graph().user_events_ahead(queue_of(command), made)) {
                if (peek_status(ahead.get()) > CL_COMPLETE) {
                    settle(ahead.get(), abandoned);
                }
            }
        }
    } catch (...) { // NOLINT(bugprone-empty-catch): the wait is all that is left to try.
    }
    outlast(command);
}

} // namespace clpp::detail
