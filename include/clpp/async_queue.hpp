/// @file
/// The verbs of a queue, without blocking.
#pragma once

#include <clpp/detail/commands/dispatch.hpp>
#include <clpp/detail/commands/verbs.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/event.hpp>

#include <utility>
#include <vector>

namespace clpp {

/// What `queue::async` and `queue::after` return: the queue's verbs, none of which blocks.
class [[nodiscard]] async_queue : public detail::verbs<async_queue> {
public:
    /// An event that completes with the events given to `after`, or if there are none, with all
    /// earlier commands of the queue.
    [[nodiscard]] event marker() const;

private:
    friend queue;
    friend detail::dispatch;

    static constexpr bool blocks = false;

    async_queue(detail::queue_handle queue, std::vector<event> waits) noexcept
        : queue_{std::move(queue)}, waits_{std::move(waits)} {}

    template <detail::enqueuer Enqueue>
    event submit(const detail::command_label& /*label*/, const Enqueue& enqueue) const {
        return submit_erased(enqueue);
    }

    [[nodiscard]] event submit_erased(detail::any_enqueuer enqueue) const;

    detail::queue_handle queue_;
    std::vector<event> waits_;
};

} // namespace clpp

#ifndef CLPP_COMPILED
#include <clpp/impl/async_queue.ipp>
#endif
