// The queues that have used some memory.
#pragma once

#include <clpp/detail/event/queue_state.hpp>

#include <list>
#include <memory>
#include <mutex>
#include <utility>

namespace clpp::detail {

class queue_set {
public:
    using list = std::list<std::shared_ptr<queue_state>>;

    /// Returns whether the queue is new to the set. Queues that are drained are removed along the
    /// way.
    bool add(queue_state& queue) {
        list dropped; // Destroyed after unlocking.
        const std::lock_guard lock{mutex_};
        for (auto next = queues_.begin(); next != queues_.end();) {
            const auto known = next++;
            if (known->get() == &queue) {
                return false;
            }
            if ((*known)->is_drained()) {
                dropped.splice(dropped.end(), queues_, known);
            }
        }
        queues_.push_back(queue.shared_from_this());
        return true;
    }

    /// Empties the set. In a child of `fork`, nothing can be done with its queues.
    [[nodiscard]] list take() noexcept {
        list taken;
        if (!is_forked_child) {
            const std::lock_guard lock{mutex_};
            taken.swap(queues_);
        }
        taken.remove_if([](const auto& queue) { return queue->is_drained(); });
        return taken;
    }

private:
    std::mutex mutex_; // Guards what follows.
    list queues_;
};

} // namespace clpp::detail
