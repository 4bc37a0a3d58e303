// The commands of a queue that have events, from when they are enqueued until they are over.
//
// No driver reports a failure twice, and some report it only to a waiter for that very event. So
// the queue holds on to each event that it has, and looks at it once more after the user has.
#pragma once

#include <clpp/detail/base/parking.hpp>
#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/event/wait_graph.hpp>

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

namespace clpp::detail {

struct logged_command {
    event_reference done{};
    queue_position position = 0;
    std::weak_ptr<wait_node> node{};    ///< If it is behind a gate.
    std::shared_ptr<const void> kept{}; ///< What must live until the command is over.
};

class command_log {
public:
    /// One entry is made ahead of each command, since nothing may fail after that is enqueued.
    using entries = std::list<std::shared_ptr<logged_command>>;

    static entries prepare() { return {std::make_shared<logged_command>()}; }

    /// Gives the entry its position. Returns whether it is time to look for finished commands.
    bool add(entries& prepared) noexcept {
        constexpr std::size_t backlog = 64;
        const std::lock_guard held{mutex_};
        prepared.front()->position = ++last_position_;
        entries_.splice(entries_.end(), prepared);
        return entries_.size() >= backlog;
    }

    [[nodiscard]] queue_position next_position() const noexcept {
        const std::lock_guard held{mutex_};
        return last_position_ + 1;
    }

    /// NULL if there is none.
    [[nodiscard]] std::shared_ptr<logged_command> oldest() const noexcept {
        const std::lock_guard held{mutex_};
        return entries_.empty() ? nullptr : entries_.front();
    }

    /// Removes the oldest entry, unless another thread has done so. With `keep`, it still
    /// lives as long as the log.
    void remove(const logged_command& over, bool keep) noexcept {
        entries removed; // Released with the lock open.
        {
            const std::lock_guard held{mutex_};
            if (entries_.empty() || entries_.front().get() != &over) {
                return;
            }
            entries& place = keep ? failed_ : removed;
            place.splice(place.end(), entries_, entries_.begin());
        }
        if (!removed.empty() && removed.front()->kept && this_thread.in_driver_callback) {
            // On a driver's thread the release would meet quirk::commands_need_their_slices.
            park([](void* parked) noexcept { delete static_cast<entries*>(parked); },
                 new (std::nothrow) entries{std::move(removed)});
        }
    }

private:
    mutable std::mutex mutex_; // Guards what follows.
    entries entries_;
    entries failed_;
    queue_position last_position_ = 0;
};

} // namespace clpp::detail
