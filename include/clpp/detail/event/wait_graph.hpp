// What waits for the gates that are not yet set, directly or through queues and other gates.
#pragma once

#include <clpp/detail/base/immortal.hpp>
#include <clpp/detail/event/gate_summary.hpp>
#include <clpp/detail/event/status.hpp>

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace clpp::detail {

/// Its nodes are the unset gates and the queues behind them. It is empty while there is no gate.
///
/// Nothing is released under its lock: the functions hand back what is to die.
class wait_graph {
public:
    /// What is left to do after a gate is set.
    struct remains {
        /// Commands that fail with the gate are younger than this. None if there can be none.
        std::optional<moment> commands_since = 0;
        std::vector<queue_reference> unflushed{};
        std::vector<event_reference> no_longer_kept{};
    };

    void add_gate(cl_event event, gate_kind kind) {
        const bool is_users = kind == gate_kind::user_event;
        const std::lock_guard held{mutex_};
        nodes_[key_of(event)] = {.user_event = is_users ? event : nullptr, .made = ++gates.clock};
        ++gates.unset;
        gates.unset_user_events += is_users ? 1 : 0;
    }

    remains remove_gate(cl_event event) noexcept {
        const std::lock_guard held{mutex_};
        auto removed = nodes_.extract(key_of(event));
        if (!removed) {
            return {};
        }
        node& gone = removed.mapped();
        remains left{gone.made, std::move(gone.unflushed)};
        // The C API may have put commands behind a user event. Behind a continuation that is too
        // unlikely to pay for with each failure in a chain.
        const auto is_queue = [](const key& waiter) { return waiter.is_queue; };
        if (gone.user_event == nullptr &&
            std::none_of(gone.waiters.begin(), gone.waiters.end(), is_queue)) {
            left.commands_since.reset();
        }
        for (const key& waiter : gone.waiters) {
            if (const auto found = nodes_.find(waiter); found != nodes_.end()) {
                found->second.awaits.erase(removed.key());
            }
        }
        gates.unset_user_events -= gone.user_event != nullptr ? 1 : 0;
        if (--gates.unset == 0) {
            nodes_.clear();
            gates.keep_event = nullptr;
            left.no_longer_kept.swap(kept_);
            pending_at_last_look_ = 0;
        }
        return left;
    }

    /// Records that `waiter` waits for `awaited`, if that is a gate or `its_queue` is behind one.
    /// A `keeper` then gets the event of each command, until all gates are set.
    void add_wait(counted auto waiter, cl_event awaited, cl_command_queue its_queue,
                  event_keeper* keeper) {
        const key from = key_of(waiter);
        const key to = its_queue != nullptr ? key_of(its_queue) : key_of(awaited);
        const std::lock_guard held{mutex_};
        const auto target = nodes_.find(to);
        if (target == nodes_.end() || from == to) {
            return;
        }
        const moment now = ++gates.clock;
        std::map<key, span>& awaits = nodes_[from].awaits;
        if (!to.is_queue && !awaits.contains(to)) {
            target->second.waiters.push_back(from);
        }
        awaits.emplace(to, span{now, now}).first->second.last = now;
        if (keeper != nullptr) {
            gates.keep_event = keeper;
        }
    }

    /// Holds the event of a command until all gates are set, if its queue is behind one.
    void keep(cl_command_queue queue, event_reference command) {
        std::vector<event_reference> finished;
        const std::lock_guard held{mutex_};
        if (!nodes_.contains(key_of(queue))) {
            return;
        }
        if (kept_.size() >= 2 * pending_at_last_look_) { // Some gate may stay unset for good.
            const auto over =
                std::partition(kept_.begin(), kept_.end(), [](const event_reference& one) {
                    return peek_status(one.get()) != CL_COMPLETE;
                });
            finished.assign(std::move_iterator{over}, std::move_iterator{kept_.end()});
            kept_.erase(over, kept_.end());
            pending_at_last_look_ = kept_.size();
        }
        kept_.push_back(std::move(command));
    }

    /// The unset user events that held up `queue` at the moment `then`.
    std::vector<event_reference> user_events_ahead(cl_command_queue queue, moment then) {
        std::vector<event_reference> events;
        const std::lock_guard held{mutex_};
        const std::vector<node*> ahead = find_user_events(queue, then);
        events.reserve(ahead.size());
        for (const node* gate : ahead) {
            events.push_back(event_reference::retain(gate->user_event));
        }
        return events;
    }

    /// If a user event holds up `queue`, adds the queue to what `remove_gate` will return for it.
    bool postpone_flush(cl_command_queue queue) {
        queue_reference kept = queue_reference::retain(queue);
        const std::lock_guard held{mutex_};
        const std::vector<node*> ahead = find_user_events(queue, gates.clock);
        if (!ahead.empty()) {
            const auto is_older = [](const node* a, const node* b) { return a->made < b->made; };
            (*std::max_element(ahead.begin(), ahead.end(), is_older))
                ->unflushed.push_back(std::move(kept));
        }
        return !ahead.empty();
    }

private:
    /// The kind counts, because an event may get the address of a queue that has died.
    struct key {
        bool is_queue;
        std::uintptr_t address;

        friend auto operator<=>(const key&, const key&) = default;
    };

    /// When one node began to wait for another, and when it last did so again.
    struct span {
        moment first;
        moment last;
    };

    struct node {
        cl_event user_event = nullptr; ///< NULL for a continuation or a queue.
        moment made = 0;
        std::map<key, span> awaits{};
        std::vector<key> waiters{}; ///< Of a gate.
        std::vector<queue_reference> unflushed{};
    };

    template <counted Raw>
    static key key_of(Raw object) noexcept {
        return {std::same_as<Raw, cl_command_queue>, reinterpret_cast<std::uintptr_t>(object)};
    }

    // A queue is held up only by waits that came before its command. So each step of the search
    // carries the moment up to which the waits of that node count.
    std::vector<node*> find_user_events(cl_command_queue queue, moment then) {
        std::vector<node*> found;
        std::map<key, moment> searched_until;
        std::vector<std::pair<key, moment>> open{{key_of(queue), then}};
        while (!open.empty()) {
            const auto [at, until] = open.back();
            open.pop_back();
            const auto visited = nodes_.find(at);
            const auto [searched, is_new] = searched_until.emplace(at, until);
            if (visited == nodes_.end() || (!is_new && searched->second >= until)) {
                continue;
            }
            searched->second = until;
            if (is_new && visited->second.user_event != nullptr) {
                found.push_back(&visited->second);
            }
            for (const auto& [awaited, when] : visited->second.awaits) {
                if (when.first <= until) {
                    open.emplace_back(awaited, (std::min)(until, when.last));
                }
            }
        }
        return found;
    }

    std::mutex mutex_; // Guards what follows.
    std::map<key, node> nodes_;
    std::vector<event_reference> kept_;
    std::size_t pending_at_last_look_ = 0;
};

CLPP_DETAIL_SHARED inline wait_graph& the_wait_graph() noexcept {
    static immortal<wait_graph> graph;
    return *graph;
}

} // namespace clpp::detail
