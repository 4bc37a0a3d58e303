#pragma once

#include <clpp/detail/event/event_state.ipp>
#include <clpp/user_event.hpp>

namespace clpp {

CLPP_DETAIL_BODY user_event::user_event(const context& ctx)
    : owner_{std::make_shared<detail::host_event>(ctx, detail::node_kind::user_event)} {
    auto state =
        std::make_shared<const detail::event_state>(detail::event_state{.node = owner_->node()});
    static_cast<event&>(*this) = detail::make_event(
        detail::event_reference::retain(owner_->node()->event()).detach(), std::move(state));
}

CLPP_DETAIL_BODY void user_event::fail(cl_int code) const {
    if (code >= 0) {
        detail::fail<argument_error>(CL_INVALID_VALUE, call,
                                     {"a failure's code is negative, not ", code});
    }
    set(code);
}

CLPP_DETAIL_BODY void user_event::set(cl_int outcome) const {
    detail::require_own_process(call);
    // See quirk::user_event_can_be_set_twice.
    if (detail::reported_status(detail::raw(*this, call)) <= CL_COMPLETE) {
        detail::fail(CL_INVALID_OPERATION, call, {"an event can be set only once"});
    }
    const std::shared_ptr<detail::host_event> kept = owner_; // A callback may destroy this handle.
    check(kept->set({outcome}), call);
}

} // namespace clpp
