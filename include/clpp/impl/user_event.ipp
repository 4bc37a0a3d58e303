#pragma once

#include <clpp/error.hpp>
#include <clpp/user_event.hpp>

#include <memory>

namespace clpp {

CLPP_DETAIL_BODY user_event::user_event(const context& ctx)
    : context_{ctx}, gate_{std::make_shared<detail::gate>(detail::raw(ctx, "clCreateUserEvent"),
                                                          detail::gate_kind::user_event)} {
    static_cast<event&>(*this) = retain(gate_->get());
}

CLPP_DETAIL_BODY void user_event::fail(cl_int code) const {
    if (code >= 0) {
        detail::fail<argument_error>(CL_INVALID_VALUE, call,
                                     {"a failure's code is negative, not ", code});
    }
    set(code);
}

CLPP_DETAIL_BODY void user_event::set(cl_int outcome) const {
    // See quirk::user_event_can_be_set_twice.
    if (detail::reported_status(detail::raw(*this, call)) <= CL_COMPLETE) {
        detail::fail(CL_INVALID_OPERATION, call, {"an event can be set only once"});
    }
    const std::shared_ptr<detail::gate> kept = gate_; // A callback may destroy this handle.
    check(kept->set(outcome), call);
}

} // namespace clpp
