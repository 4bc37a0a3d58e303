// Asking about raw events, and waiting for them.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/handle.hpp>
#include <clpp/detail/info/query.hpp>

namespace clpp::detail {

/// Keeps a queue alive for an object that needs none of its verbs.
class queue_reference : public handle<queue_reference, cl_command_queue> {
public:
    queue_reference() = default;
};

/// Likewise for an event.
class event_reference : public handle<event_reference, cl_event> {
public:
    event_reference() = default;
};

/// As the driver reports it. Safe inside a callback.
cl_int reported_status(cl_event event);

/// The same for code that must not throw. If the driver does not answer, it is CL_QUEUED.
cl_int peek_status(cl_event event) noexcept;

/// CL_QUEUED down to CL_COMPLETE, or the negative code of a failure.
cl_int status_of(cl_event event);

/// NULL for a user event.
cl_command_queue queue_of(cl_event event);

/// Waits until the command is over, and throws if it has failed.
void wait_for(cl_event event);

/// Waits until the command is over, well or badly. For destructors that guard host memory.
void outlast(cl_event event) noexcept;

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/status.ipp>
#endif
