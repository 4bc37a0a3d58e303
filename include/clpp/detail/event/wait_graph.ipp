// Which commands wait for which host events. A host event is one that the host sets: a user event
// or a continuation.
//
// clpp needs to know that for two reasons. Drivers disagree about what a failed host event does to
// the commands after it (quirk::queues_forget_failures), so clpp passes the failure on itself. And
// a destructor must not wait for a command that waits for a user event, because the destructor's
// own thread may be the one that is to set that event.
#pragma once

#include <clpp/detail/event/callback_registry.ipp>
#include <clpp/detail/event/queue_state.hpp>

#include <cstddef>
#include <list>
#include <set>
#include <vector>

namespace clpp::detail {

enum class node_kind : std::uint8_t {
    commands, ///< Those of a queue, from some position on.
    continuation,
    user_event,
    foreign_user_event, ///< One of the C API. Only the driver knows when it has been set.
};

/// Each node has its own lock, so libraries that share events need no other shared state. Nothing
/// recurses, because chains may be long. Nothing allocates once a command has been enqueued.
class wait_node : public std::enable_shared_from_this<wait_node> {
public:
    using list = std::list<std::shared_ptr<wait_node>>;

    /// A host event. The node keeps its context alive, for quirk::forgets_released_objects.
    wait_node(context owner, event_reference event, node_kind kind) noexcept
        : kind_{kind}, owner_{std::move(owner)}, event_{std::move(event)} {}

    /// The commands that `queue` gets from now on.
    explicit wait_node(std::shared_ptr<queue_state> queue) noexcept
        : queue_{std::move(queue)}, first_{queue_->next_position()} {}

    [[nodiscard]] cl_event event() const noexcept { return event_.get(); }

    /// Allocates what `follow` needs for so many nodes.
    [[nodiscard]] list prepare_to_follow(std::size_t nodes) {
        blockers_.reserve(nodes);
        return list(2 * nodes, shared_from_this());
    }

    /// Makes this new node wait for those `ahead`. Commands fail with them. A continuation does
    /// not, because its callback must run first.
    void follow(const list& ahead, list& prepared) noexcept {
        failure inherited;
        for (const std::shared_ptr<wait_node>& other : ahead) {
            const std::lock_guard theirs{other->mutex_};
            const std::lock_guard ours{mutex_};
            if (link(*other, &wait_node::user_events_, prepared)) {
                blockers_.push_back(other);
            }
            if (queue_ && !link(*other, &wait_node::host_events_, prepared) && other->failure_) {
                inherited = other->failure_;
            }
        }
        if (inherited) {
            resume(spread(inherited));
            queue_->events().resume();
        }
        count_down(&wait_node::user_events_, false);
        if (queue_) {
            count_down(&wait_node::host_events_, false);
        }
    }

    /// Whether this is, or waits for, a host event that is not yet set.
    [[nodiscard]] bool is_pending() const noexcept {
        const std::lock_guard lock{mutex_};
        return host_events_.count != 0 || user_events_.count != 0;
    }

    /// Whether this is, or waits for, a user event that clpp has not seen being set.
    [[nodiscard]] bool may_wait_for_user_event() const noexcept {
        const std::lock_guard lock{mutex_};
        return user_events_.count != 0;
    }

    /// The same, after asking the driver whether the C API has set those events.
    bool waits_for_user_event() noexcept { return search_user_events(false); }

    /// Fails the unset user events of clpp's that this waits for.
    void abandon_user_events() noexcept { search_user_events(true); }

    [[nodiscard]] failure get_failure() const noexcept {
        const std::lock_guard lock{mutex_};
        return failure_;
    }

    /// Completes or fails a host event, and returns the driver's status. The queues learn of a
    /// failure first, so that no waiter wakes up before they know.
    cl_int set(const failure& outcome) noexcept {
        const list failed = spread(outcome);
        const cl_int status = clSetUserEventStatus(event(), outcome.code);
        if (status == CL_SUCCESS) {
            release_followers(outcome);
        }
        resume(failed);
        return status;
    }

    /// Whether a host event has been set. If the C API has set it, this updates the graph.
    bool poll() noexcept {
        const failure outcome{peek_status(event())};
        if (outcome.code <= CL_COMPLETE) {
            const list failed = spread(outcome);
            release_followers(outcome);
            resume(failed);
        }
        return outcome.code <= CL_COMPLETE;
    }

private:
    /// Counts the nodes ahead that are not yet done, plus one. That one stands for a host event
    /// itself until it is set, and for other nodes until `follow` is through.
    struct latch {
        std::size_t count = 1;
        list followers{};
    };
    using which_latch = latch wait_node::*;

    /// Returns false if there is nothing to wait for.
    bool link(wait_node& ahead, which_latch which, list& prepared) noexcept {
        latch& theirs = ahead.*which;
        if (theirs.count == 0 || (this->*which).count == 0) {
            return false;
        }
        ++(this->*which).count;
        theirs.followers.splice(theirs.followers.end(), prepared, prepared.begin());
        return true;
    }

    /// If the count reaches 0, this moves the followers to `due` and returns true.
    bool lower(which_latch which, bool to_zero, list& due) noexcept {
        std::vector<std::shared_ptr<wait_node>> former_blockers; // Destroyed after unlocking.
        const std::lock_guard lock{mutex_};
        latch& mine = this->*which;
        if (mine.count != 1 && (mine.count == 0 || !to_zero)) {
            mine.count -= mine.count != 0 ? 1 : 0;
            return false;
        }
        mine.count = 0;
        due.splice(due.end(), mine.followers);
        if (which == &wait_node::user_events_) {
            former_blockers.swap(blockers_);
        }
        return true;
    }

    void count_down(which_latch which, bool to_zero) noexcept {
        list due;
        list opened;
        if (lower(which, to_zero, due) && queue_) {
            queue_->events().resume();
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

    /// If `why` is a failure, fails this node and all that follow it. Returns the followers.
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

    void fail(const failure& why, list& followers) noexcept {
        if (queue_) {
            queue_->fail_from(first_, why);
        }
        const std::lock_guard lock{mutex_};
        failure_ = failure_ ? failure_ : why;
        host_events_.count = 0;
        followers.splice(followers.end(), host_events_.followers);
    }

    void release_followers(const failure& outcome) noexcept {
        count_down(&wait_node::host_events_, true);
        count_down(&wait_node::user_events_, true);
        if (outcome) {
            event_callbacks().run_missed(callback_registry::group_of(event()));
            event_callbacks().run_missed(callback_registry::foreign_commands);
        }
    }

    static void resume(const list& nodes) noexcept {
        for (const std::shared_ptr<wait_node>& node : nodes) {
            if (node->queue_) {
                node->queue_->events().resume();
            }
        }
    }

    /// Polls the user events ahead. It stops with true at the first that is unset, unless it is to
    /// `abandon` them all. Without the memory for the search, the answer is true.
    bool search_user_events(bool abandon) noexcept try {
        if (!may_wait_for_user_event()) {
            return false;
        }
        std::set<std::shared_ptr<wait_node>> visited;
        for (std::vector unvisited{shared_from_this()}; !unvisited.empty();) {
            const auto [at, is_new] = visited.insert(unvisited.back());
            unvisited.pop_back();
            wait_node& node = **at;
            const bool is_unset = is_new && node.kind_ >= node_kind::user_event && !node.poll();
            if (is_unset && !abandon) {
                return true;
            }
            if (is_unset && node.kind_ == node_kind::user_event) {
                node.set({abandoned});
            }
            if (is_new) {
                const std::lock_guard lock{node.mutex_};
                unvisited.insert(unvisited.end(), node.blockers_.begin(), node.blockers_.end());
            }
        }
        return false;
    } catch (...) {
        return true;
    }

    node_kind kind_ = node_kind::commands;
    context owner_;
    event_reference event_;
    std::shared_ptr<queue_state> queue_; // NULL for a host event.
    queue_position first_ = 0;

    mutable std::mutex mutex_; // Guards what follows.
    latch host_events_;
    latch user_events_;
    std::vector<std::shared_ptr<wait_node>> blockers_; // The nodes that `user_events_` counts.
    failure failure_;
};

/// Owns a new host event, which fails if it is still unset when this object dies. Make one only
/// where it is needed: see quirk::many_user_events_are_slow.
class host_event {
public:
    host_event(const context& ctx, node_kind kind)
        : node_{std::make_shared<wait_node>(ctx, create(ctx), kind)} {}
    host_event(const host_event&) = delete;
    host_event& operator=(const host_event&) = delete;

    ~host_event() {
        if (!is_set_ && !is_forked_child && !node_->poll()) {
            node_->set({abandoned});
        }
        run_deferred_releases();
    }

    [[nodiscard]] const std::shared_ptr<wait_node>& node() const noexcept { return node_; }

    /// Completes or fails the event, and returns the driver's status.
    cl_int set(const failure& outcome) noexcept {
        const cl_int status = node_->set(outcome);
        if (status == CL_SUCCESS) {
            is_set_ = true;
        }
        return status;
    }

private:
    static event_reference create(const context& ctx) {
        constexpr const char* call = "clCreateUserEvent";
        require_own_process(call);
        cl_int status = CL_SUCCESS;
        event_reference made = event_reference::adopt(clCreateUserEvent(raw(ctx, call), &status));
        check(status, call);
        return made;
    }

    std::shared_ptr<wait_node> node_;
    std::atomic<bool> is_set_{false};
};

} // namespace clpp::detail
