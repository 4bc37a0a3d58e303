// What the copies of an event share, and how that and the driver's word make its status.
#pragma once

#include <clpp/detail/event/outcome.hpp>
#include <clpp/detail/event/queue_state.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/event/wait_graph.hpp>

#include <memory>

namespace clpp::detail {

/// An event of the C API has none.
struct event_state {
    /// That of the command, or of the command that a continuation follows. A command's event needs
    /// it for quirk::events_need_their_queue too.
    std::shared_ptr<queue_state> queue{};
    queue_position position = 0;       ///< 0 for a gate.
    std::shared_ptr<wait_node> node{}; ///< The gate itself, or the gates ahead of the command.
    std::shared_ptr<outcome> result{}; ///< Of a continuation.

    [[nodiscard]] bool is_command() const noexcept { return position != 0; }

    /// What clpp knows of, whether or not the event is over.
    [[nodiscard]] failure known_failure() const noexcept {
        return is_command() ? queue->failure_at(position) : node->get_failure();
    }

    /// For an event that is over, with the status that the driver has given it.
    [[nodiscard]] failure conclude(cl_int status) const noexcept {
        if (node) {
            node->is_held(); // It no longer is, which the graph may have yet to learn.
        }
        if (is_command()) {
            queue->collect_finished();
            if (status < 0) {
                queue->report(position, status);
            }
        }
        const failure known = known_failure();
        return known ? known : failure{status};
    }
};

} // namespace clpp::detail
