#pragma once

#include <clpp/coroutine.hpp>
#include <clpp/detail/event/event_state.ipp>

namespace clpp::detail {

CLPP_DETAIL_BODY void require_success(const event& awaited, cl_int status) {
    const std::shared_ptr<const event_state>& state = state_of(awaited);
    if (status < 0) {
        throw_failure({status, state ? state->known_failure().cause : nullptr}, "co_await",
                      {"the command failed, or one that it waited for"});
    }
    if (state && state->queue) {
        state->queue->conclude_check(state->check_ticket);
    }
}

} // namespace clpp::detail
