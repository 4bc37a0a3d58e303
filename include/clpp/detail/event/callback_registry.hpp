// The callbacks of `event::then` that wait for a driver to call.
//
// For a failed event that call may never come (quirk::no_callbacks_after_failure), so whoever fails
// a gate runs the callbacks that this strands. The driver is given a ticket and not a pointer, as
// it may then call late, or never.
#pragma once

#include <clpp/detail/base/immortal.hpp>
#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/gate_summary.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/quirks.hpp>
#include <clpp/error.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace clpp::detail {

/// A task that follows an event.
class event_callback : public task {
public:
    /// CL_COMPLETE or the code of the event's failure, from the moment that the task is due.
    cl_int status = CL_COMPLETE;
};

class callback_registry;
CLPP_DETAIL_SHARED inline callback_registry& the_callback_registry() noexcept;

class callback_registry {
public:
    /// Has `callback` run once, when `source` is complete or has failed.
    void add(cl_event source, cl_device_id device, std::unique_ptr<event_callback> callback) {
        const bool can_ask = !has_quirk(device, quirk::event_is_locked_in_callbacks);
        const bool may_be_stranded = can_ask && queue_of(source) != nullptr &&
                                     has_quirk(device, quirk::no_callbacks_after_failure);
        const moment ticket = ++gates.clock;
        entry added{event_reference::retain(source), can_ask, std::move(callback)};
        {
            const std::lock_guard held{mutex_};
            entries_.emplace(key{may_be_stranded ? commands : address_of(source), ticket},
                             std::move(added));
        }
        // NOLINTNEXTLINE(*-int-to-ptr)
        void* const user_data = reinterpret_cast<void*>(ticket);
        if (const cl_int status = clSetEventCallback(source, CL_COMPLETE, on_event, user_data);
            status != CL_SUCCESS) {
            take(source, ticket);
            fail(status, "clSetEventCallback");
        }
        if (peek_status(source) < 0) { // Another thread was quicker to fail it.
            run(take(source, ticket));
        }
    }

    /// Runs the callbacks of a gate that has failed, and those of the commands since
    /// `commands_since` that have failed with it.
    void run_stranded(cl_event failed, std::optional<moment> commands_since) noexcept {
        key next{address_of(failed), 0};
        while (run(take_failed(next))) {
        }
        next = {commands, commands_since.value_or(0)};
        while (commands_since && run(take_failed(next))) {
        }
    }

private:
    struct entry {
        event_reference source;
        bool can_ask; ///< For the source's status, inside its callback.
        std::unique_ptr<event_callback> callback;
    };

    /// The address of the source, or else `commands`; and the ticket.
    using key = std::pair<std::uintptr_t, moment>;
    using entries = std::map<key, entry>;

    /// Keeps together, oldest first, the commands that must be searched after a failure.
    static constexpr std::uintptr_t commands = 0;

    static std::uintptr_t address_of(const void* pointer) noexcept {
        return reinterpret_cast<std::uintptr_t>(pointer);
    }

    static void CL_CALLBACK on_event(cl_event event, cl_int status, void* ticket) noexcept {
        const driver_callback_scope inside;
        if (const entries::node_type due =
                the_callback_registry().take(event, address_of(ticket))) {
            // See quirk::callback_status_hides_failure.
            const cl_int asked = due.mapped().can_ask ? peek_status(event) : status;
            due.mapped().callback->status = asked < 0 ? asked : status;
            run_when_safe(std::move(due.mapped().callback));
        }
    }

    /// For an entry whose source has failed. False if there is no entry.
    static bool run(const entries::node_type& due) noexcept {
        if (due) {
            const cl_int status = peek_status(due.mapped().source.get());
            due.mapped().callback->status = status < 0 ? status : abandoned;
            run_when_safe(std::move(due.mapped().callback));
        }
        return !due.empty();
    }

    entries::node_type take(cl_event source, moment ticket) noexcept {
        const std::lock_guard held{mutex_};
        entries::node_type taken = entries_.extract({address_of(source), ticket});
        return taken ? std::move(taken) : entries_.extract({commands, ticket});
    }

    /// The first entry from `next` on, with the same address, whose source has failed.
    entries::node_type take_failed(key& next) noexcept {
        const std::lock_guard held{mutex_};
        for (auto at = entries_.lower_bound(next);
             at != entries_.end() && at->first.first == next.first; ++at) {
            if (next.first != commands || peek_status(at->second.source.get()) < 0) {
                next = at->first;
                return entries_.extract(at);
            }
        }
        return {};
    }

    std::mutex mutex_; // Guards what follows.
    entries entries_;
};

inline callback_registry& the_callback_registry() noexcept {
    static immortal<callback_registry> registry;
    return *registry;
}

} // namespace clpp::detail
