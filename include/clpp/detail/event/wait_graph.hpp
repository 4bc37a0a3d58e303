// What waits for the gates: the events that the host sets, which are user events and continuations.
//
// clpp needs to know that for two reasons. Drivers disagree on what a failed gate does to the
// commands behind it (quirk::queues_forget_failures), so clpp passes the failure on itself. And a
// destructor must not wait for a command that is held up by a user event, as its own thread may be
// the one to set that.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/event/callback_registry.hpp>
#include <clpp/detail/event/status.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

namespace clpp::detail {

/// The place of a command in its queue. It counts from 1.
using queue_position = std::uint64_t;

/// What the graph tells a queue.
class waiting_queue {
public:
    waiting_queue(const waiting_queue&) = delete;
    waiting_queue& operator=(const waiting_queue&) = delete;
    virtual ~waiting_queue() = default;

    /// Called before the driver hears of the failure, and so before any waiter wakes up.
    virtual void fail_from(queue_position first, const failure& why) noexcept = 0;
    /// Called after the driver has heard of a gate that the queue was behind.
    virtual void resume() noexcept = 0;

protected:
    waiting_queue() = default;
};

enum class gate_kind : std::uint8_t {
    user_event,
    foreign_user_event, ///< Of the C API. Only asking the driver shows that it has been set.
    continuation,
};

/// A gate, or the commands of a queue from some position on.
///
/// Each node has a lock of its own, so libraries that share events need share nothing else. Nothing
/// here recurses, as chains may be long, and nothing allocates once a command has been enqueued.
class wait_node : public std::enable_shared_from_this<wait_node> {
public:
    using list = std::list<std::shared_ptr<wait_node>>;

    /// A gate. It keeps `owner` for quirk::forgets_released_objects.
    wait_node(context owner, event_reference gate, gate_kind kind) noexcept
        : owner_{std::move(owner)}, gate_{std::move(gate)}, kind_{kind} {}

    wait_node(std::shared_ptr<waiting_queue> queue, queue_position first) noexcept
        : queue_{std::move(queue)}, first_{first} {}

    /// NULL for commands.
    [[nodiscard]] cl_event gate() const noexcept { return gate_.get(); }

    /// The memory that `follow` needs for so many nodes.
    [[nodiscard]] list prepare_to_follow(std::size_t nodes) {
        held_by_.reserve(nodes);
        return list(2 * nodes, shared_from_this());
    }

    /// Puts this new node behind `ahead`. A continuation does not fail with it, as its callback
    /// must run first.
    void follow(const std::shared_ptr<wait_node>& ahead, list& prepared) noexcept {
        const std::lock_guard theirs{ahead->mutex_};
        const std::lock_guard ours{mutex_};
        if (link(*ahead, &wait_node::held_, prepared)) {
            held_by_.push_back(ahead);
        }
        if (!gate_ && !link(*ahead, &wait_node::unset_, prepared) && ahead->failure_) {
            failed_ahead_ = ahead->failure_;
        }
    }

    /// Called after the last `follow`.
    void start_waiting() noexcept {
        if (failed_ahead_) {
            resume(spread(failed_ahead_));
            queue_->resume();
        }
        count_down(&wait_node::held_, false);
        if (!gate_) {
            count_down(&wait_node::unset_, false);
        }
    }

    /// Whether it is, or waits for, a gate that is not yet set.
    [[nodiscard]] bool is_pending() const noexcept {
        const std::lock_guard held{mutex_};
        return unset_.count != 0 || held_.count != 0;
    }

    /// Whether it is, or waits for, a user event that clpp has not seen being set.
    [[nodiscard]] bool seems_held() const noexcept {
        const std::lock_guard held{mutex_};
        return held_.count != 0;
    }

    /// The same, after asking the driver about user events that the C API may have set.
    bool is_held() noexcept {
        return any_user_event_ahead([](wait_node& ahead) { return !ahead.catch_up(); });
    }

    /// Fails the user events of clpp's that hold this up.
    void abandon_user_events() noexcept {
        any_user_event_ahead([](wait_node& ahead) {
            if (!ahead.catch_up() && ahead.kind_ == gate_kind::user_event) {
                ahead.set({abandoned});
            }
            return false;
        });
    }

    [[nodiscard]] failure get_failure() const noexcept {
        const std::lock_guard held{mutex_};
        return failure_;
    }

    /// Completes or fails a gate, and returns the driver's status.
    cl_int set(const failure& outcome) noexcept {
        const list failed = spread(outcome);
        const cl_int status = clSetUserEventStatus(gate(), outcome.code);
        if (status == CL_SUCCESS) {
            open(outcome);
        }
        resume(failed);
        return status;
    }

    /// Whether a gate has been set. If the C API did that, this draws the consequences.
    bool catch_up() noexcept {
        const failure outcome{peek_status(gate())};
        if (outcome.code <= CL_COMPLETE) {
            const list failed = spread(outcome);
            open(outcome);
            resume(failed);
        }
        return outcome.code <= CL_COMPLETE;
    }

private:
    /// Open once `count` is 0. It starts at 1: for a gate until it is set, and otherwise until
    /// `start_waiting`.
    struct latch {
        std::size_t count = 1;
        list followers{};
    };
    using which_latch = latch wait_node::*;

    [[nodiscard]] bool is_user_event() const noexcept {
        return gate_ && kind_ != gate_kind::continuation;
    }

    bool link(wait_node& ahead, which_latch which, list& prepared) noexcept {
        latch& theirs = ahead.*which;
        if (theirs.count == 0 || (this->*which).count == 0) {
            return false;
        }
        ++(this->*which).count;
        theirs.followers.splice(theirs.followers.end(), prepared, prepared.begin());
        return true;
    }

    /// If the latch opens, this moves its followers to `due` and returns true.
    bool lower(which_latch which, bool to_zero, list& due) noexcept {
        std::vector<std::shared_ptr<wait_node>> no_longer_ahead; // Released with the lock open.
        const std::lock_guard held{mutex_};
        latch& mine = this->*which;
        if (mine.count == 0) {
            return false;
        }
        mine.count = to_zero ? 0 : mine.count - 1;
        if (mine.count != 0) {
            return false;
        }
        due.splice(due.end(), mine.followers);
        if (which == &wait_node::held_) {
            no_longer_ahead.swap(held_by_);
        }
        return true;
    }

    void count_down(which_latch which, bool to_zero) noexcept {
        list due;
        list opened;
        if (lower(which, to_zero, due) && queue_) {
            queue_->resume();
        }
        while (!due.empty()) {
            if (due.front()->lower(which, false, due)) {
                opened.splice(opened.end(), due, due.begin());
            } else {
                due.pop_front();
            }
        }
        resume(opened);
    }

    /// Fails this node and all behind it, unless `why` is no failure. Returns those behind it.
    list spread(const failure& why) noexcept {
        list failed;
        if (why) {
            fail(why, failed);
            for (const std::shared_ptr<wait_node>& follower : failed) { // The list grows meanwhile.
                follower->fail(why, failed);
            }
        }
        return failed;
    }

    void fail(const failure& why, list& due) noexcept {
        if (queue_) {
            queue_->fail_from(first_, why);
        }
        const std::lock_guard held{mutex_};
        if (!failure_) {
            failure_ = why;
        }
        unset_.count = 0;
        due.splice(due.end(), unset_.followers);
    }

    void open(const failure& outcome) noexcept {
        count_down(&wait_node::unset_, true);
        count_down(&wait_node::held_, true);
        if (outcome) {
            event_callbacks().run_stranded(callback_registry::group_of(gate()));
            event_callbacks().run_stranded(callback_registry::foreign_commands);
        }
    }

    static void resume(const list& nodes) noexcept {
        for (const std::shared_ptr<wait_node>& node : nodes) {
            if (node->queue_) {
                node->queue_->resume();
            }
        }
    }

    /// Without the memory for the search, the answer is true.
    template <std::predicate<wait_node&> Predicate>
    bool any_user_event_ahead(const Predicate& holds) noexcept try {
        if (!seems_held()) {
            return false;
        }
        std::set<std::shared_ptr<wait_node>> visited;
        for (std::vector unvisited{shared_from_this()}; !unvisited.empty();) {
            const auto [at, is_new] = visited.insert(unvisited.back());
            unvisited.pop_back();
            wait_node& node = **at;
            if (is_new && node.is_user_event() && holds(node)) {
                return true;
            }
            if (is_new) {
                const std::lock_guard held{node.mutex_};
                unvisited.insert(unvisited.end(), node.held_by_.begin(), node.held_by_.end());
            }
        }
        return false;
    } catch (...) {
        return true;
    }

    context owner_;
    event_reference gate_;
    gate_kind kind_{};
    std::shared_ptr<waiting_queue> queue_;
    queue_position first_ = 0;
    failure failed_ahead_; // Found by `follow`.

    mutable std::mutex mutex_; // Guards what follows.
    latch unset_;              // Counts the gates ahead.
    latch held_;               // Counts the user events among them.
    std::vector<std::shared_ptr<wait_node>> held_by_;
    failure failure_;
};

} // namespace clpp::detail
