// Waiting for a queue that outlives the thread that made it, such as a global one.
//
// The destructor of a global comes too late for a driver with quirk::compiler_dies_at_exit, which
// may still be compiling a kernel that was launched. But the thread-local objects of the thread
// that exits die before any static one.
#pragma once

#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/queue_state.hpp>

#include <memory>
#include <utility>
#include <vector>

namespace clpp::detail {

class exit_wait {
public:
    /// Has this thread, when it ends, wait for the commands that `queue` then has.
    static void add(std::weak_ptr<queue_state> queue) {
        if (is_over || !may_wait()) {
            return;
        }
        thread_local exit_wait mine;
        if (mine.queues_.size() == mine.queues_.capacity()) {
            std::erase_if(mine.queues_, [](const auto& known) { return known.expired(); });
            mine.queues_.reserve(2 * mine.queues_.size());
        }
        mine.queues_.push_back(std::move(queue));
    }

    ~exit_wait() {
        is_over = true;
        for (const std::weak_ptr<queue_state>& known : queues_) {
            if (const auto queue = known.lock(); queue && !queue->is_drained() && may_wait()) {
                queue->finish_what_can_run();
            }
        }
    }

private:
    static inline constinit thread_local bool is_over = false; // It outlasts all destructors.

    std::vector<std::weak_ptr<queue_state>> queues_;
};

} // namespace clpp::detail
