#pragma once

#include <clpp/detail/event/gate.hpp>
#include <clpp/wait.hpp>

namespace clpp::detail {

// One at a time, because clWaitForEvents takes the events of one context only.
CLPP_DETAIL_BODY void wait_for_all(const std::vector<event>& events) {
    for (const event& command : events) {
        flush_for(raw(command, "clWaitForEvents"));
    }
    for (const event& command : events) {
        outlast(command.get());
    }
    for (const event& command : events) {
        command.wait();
    }
}

} // namespace clpp::detail
