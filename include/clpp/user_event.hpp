/// @file
/// Events that the host completes.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/event/gate.hpp>
#include <clpp/error.hpp>
#include <clpp/event.hpp>

#include <memory>

namespace clpp {

/// An event that holds up the commands after it until the host completes it. If the last copy of
/// the `user_event` dies before that, it fails, so that nothing waits for ever.
class user_event : public event {
public:
    /// An empty handle.
    user_event() = default;

    /// An event that is not yet set.
    explicit user_event(const context& ctx)
        : event{adopt(detail::create_user_event(detail::raw(ctx, "clCreateUserEvent")))},
          state_{std::make_shared<state>(*this)} {}

    /// Lets the commands that wait for this event run.
    void complete() const { set(CL_COMPLETE); }

    /// Ends the commands that wait for this event, with a negative `code` as its status.
    void fail(cl_int code = detail::abandoned) const {
        if (code >= 0) {
            detail::fail<argument_error>(CL_INVALID_VALUE, call,
                                         {"a failure's code is negative, not ", code});
        }
        set(code);
    }

private:
    static constexpr const char* call = "clSetUserEventStatus";

    // The gate fails the event on its way out, so it comes with a reference of its own.
    struct state {
        explicit state(event its_event) noexcept : kept{std::move(its_event)} {}

        event kept;
        detail::gate gate{kept.get()};
    };

    void set(cl_int outcome) const {
        cl_event unset = detail::raw(*this, call);
        if (detail::reported_status(unset) <= CL_COMPLETE) { // NVIDIA would not say so.
            detail::fail(CL_INVALID_OPERATION, call, {"an event can be set only once"});
        }
        const auto kept = state_; // A callback may destroy this handle.
        check(detail::settle(unset, outcome), call);
        kept->gate.open();
    }

    std::shared_ptr<state> state_;
};

} // namespace clpp
