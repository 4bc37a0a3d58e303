#pragma once

#include <clpp/wait.hpp>

namespace clpp::detail {

// One at a time, because clWaitForEvents takes the events of one context only.
CLPP_DETAIL_BODY void wait_for_all(const std::vector<event>& events) {
    for (const event& command : events) {
        require_may_wait_for(raw(command, "clWaitForEvents"));
        flush_for(command);
    }
    for (const event& command : events) {
        wait_until_over(command);
    }
    for (const event& command : events) {
        command.wait();
    }
}

} // namespace clpp::detail
