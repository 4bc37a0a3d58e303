// Gates: the events that the host sets, which are user events and continuations.
//
// Until a gate is set it holds up every command behind it, and so anything that waits for those.
// clpp therefore keeps track of what waits for which gate.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/event/gate_summary.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/opencl.hpp>

#include <atomic>

namespace clpp::detail {

/// Owns a new event. If it is still unset when the gate dies, it fails. Mind
/// quirk::many_user_events_are_slow before making one where none is needed.
class gate {
public:
    gate(cl_context ctx, gate_kind kind);
    gate(const gate&) = delete;
    gate& operator=(const gate&) = delete;
    ~gate();

    [[nodiscard]] cl_event get() const noexcept { return event_.get(); }

    /// Completes or fails the event, and returns the driver's status.
    cl_int set(cl_int outcome) noexcept;

private:
    event_reference event_;
    std::atomic<bool> is_set_{false};
};

/// Records that the later commands of `waiter` come after `awaited`.
void note_wait(cl_command_queue waiter, cl_event awaited);

/// Records that a continuation is set after `awaited`.
void note_wait(const gate& waiter, cl_event awaited);

/// Makes sure that the event's command gets to run, if it is on another queue than `except`.
void flush_for(cl_event event, cl_command_queue except = nullptr);

/// `outlast`, for the destructor of an object that was made at the moment `made`, amid `exceptions`
/// uncaught exceptions.
///
/// If another exception is unwinding now, the code that would have set the user events ahead of the
/// command has been skipped. They are failed first, or the wait would never end.
void outlast_safely(cl_event command, moment made, int exceptions) noexcept;

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/gate.ipp>
#endif
