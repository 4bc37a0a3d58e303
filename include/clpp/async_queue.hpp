/// @file
/// The commands of a queue, without blocking.
#pragma once

#include <clpp/detail/event/status.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/queue/dispatch.hpp>
#include <clpp/event.hpp>
#include <clpp/queue_commands.hpp>

#include <utility>
#include <vector>

namespace clpp {

/// What `queue::async` and `queue::after` return: the queue's commands, none of which blocks.
class [[nodiscard]] async_queue : public queue_commands<async_queue> {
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

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_QUEUES)
#include <clpp/detail/queue/async_queue.ipp>
#endif
