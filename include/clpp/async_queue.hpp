/// @file
/// The verbs of a queue, without blocking.
#pragma once

#include <clpp/detail/commands/dispatch.hpp>
#include <clpp/detail/commands/verbs.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/event.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

/// The raw wait list for a command on `queue`. It checks the events, and flushes their queues, as
/// the command could otherwise wait for ever.
std::vector<cl_event> prepare_waits(cl_command_queue queue, const std::vector<event>& events);

} // namespace detail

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

    async_queue(cl_command_queue queue, std::vector<event> waits);

    template <detail::enqueuer Enqueue>
    event submit(const detail::command_label& /*label*/, const Enqueue& enqueue) const {
        cl_command_queue queue = detail::raw(queue_, "clpp::async_queue");
        const std::vector<cl_event> waits = detail::prepare_waits(queue, waits_);
        detail::queue_reference kept = detail::queue_for_event(queue);
        cl_event done = nullptr;
        enqueue(detail::submission{queue, CL_FALSE, static_cast<cl_uint>(waits.size()),
                                   waits.empty() ? nullptr : waits.data(), &done});
        return detail::adopt_command(queue, done, std::move(kept));
    }

    detail::queue_reference queue_;
    std::vector<event> waits_;
};

} // namespace clpp

#ifndef CLPP_COMPILED
#include <clpp/impl/async_queue.ipp>
#endif
