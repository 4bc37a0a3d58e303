#pragma once

#include <clpp/async_queue.hpp>

namespace clpp {

CLPP_DETAIL_BODY event async_queue::marker() const {
    return submit_erased([](const detail::submission& to) { detail::enqueue_nothing(to); });
}

CLPP_DETAIL_BODY event async_queue::submit_erased(detail::any_enqueuer enqueue) const {
    if (queue_.get() == nullptr) {
        detail::fail_empty(CL_INVALID_COMMAND_QUEUE, "clpp::async_queue", "queue");
    }
    return detail::submit_after(*queue_.get(), waits_, enqueue);
}

} // namespace clpp
