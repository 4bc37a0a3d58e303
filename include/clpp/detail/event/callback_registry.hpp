// The callbacks that wait for a driver to call.
//
// For a failed event that call may never come (quirk::no_callbacks_after_failure), so whoever
// learns of a failure runs the callbacks that it has stranded. The driver is given a ticket and not
// a pointer, as it may then call late, or never.
#pragma once

#include <clpp/detail/base/immortal.hpp>
#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/quirks.hpp>
#include <clpp/error.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace clpp::detail {

/// A task that follows an event.
class event_callback : public task {
public:
    /// CL_COMPLETE or the code of the event's failure, from the moment that the task is due.
    cl_int status = CL_COMPLETE;
};

class callback_registry;
CLPP_DETAIL_SHARED inline callback_registry& event_callbacks() noexcept;

class callback_registry {
public:
    /// Callbacks are searched by group after a failure. Beside these two, each event is a group.
    using group = std::uintptr_t;
    static constexpr group own_commands = 0;
    static constexpr group foreign_commands = 1; ///< Those that the C API has enqueued.

    static group group_of(cl_event event) noexcept { return reinterpret_cast<group>(event); }

    /// Has `callback` run once, when `source` is complete or has failed.
    void add(cl_event source, cl_device_id device, group commands,
             std::unique_ptr<event_callback> callback) {
        if (const cl_int now = reported_status(source); now <= CL_COMPLETE) {
            callback->status = now; // See quirk::no_callback_once_over.
            run_when_safe(std::move(callback));
            return;
        }
        const bool may_be_stranded =
            queue_of(source) != nullptr && has_quirk(device, quirk::no_callbacks_after_failure);
        entry added{std::make_shared<event_reference>(event_reference::retain(source)),
                    !has_quirk(device, quirk::event_is_locked_in_callbacks), std::move(callback)};
        std::uintptr_t ticket = 0;
        {
            const std::lock_guard held{mutex_};
            ticket = ++tickets_;
            entries_.emplace(key{may_be_stranded ? commands : group_of(source), ticket},
                             std::move(added));
        }
        // NOLINTNEXTLINE(*-int-to-ptr)
        void* const user_data = reinterpret_cast<void*>(ticket);
        if (const cl_int status = clSetEventCallback(source, CL_COMPLETE, on_event, user_data);
            status != CL_SUCCESS) {
            take(source, ticket);
            fail(status, "clSetEventCallback");
        }
        run_if_failed(source, ticket); // Another thread may have been quicker to fail it.
    }

    /// Runs those callbacks of a group whose events have failed.
    void run_stranded(group searched) noexcept {
        for (key next{searched, 0}; const auto source = find_from(next); ++next.second) {
            run_if_failed(source->get(), next.second);
        }
    }

private:
    struct entry {
        std::shared_ptr<event_reference> source; ///< Shared, to be asked with the lock open.
        bool can_ask;                            ///< For the source's status, inside its callback.
        std::unique_ptr<event_callback> callback;
    };

    using key = std::pair<group, std::uintptr_t>; ///< With the ticket.
    using entries = std::map<key, entry>;

    static void CL_CALLBACK on_event(cl_event event, cl_int status, void* ticket) noexcept {
        const driver_callback_scope inside;
        if (const entries::node_type due =
                event_callbacks().take(event, reinterpret_cast<std::uintptr_t>(ticket))) {
            // See quirk::callback_status_hides_failure.
            const cl_int asked = due.mapped().can_ask ? peek_status(event) : status;
            const reporting_event reporting{event, asked < 0 ? asked : status, now_reporting};
            now_reporting = &reporting;
            run(due, reporting.status);
            now_reporting = reporting.outer;
        }
    }

    static void run(const entries::node_type& due, cl_int status) noexcept {
        if (due) {
            due.mapped().callback->status = status;
            run_when_safe(std::move(due.mapped().callback));
        }
    }

    void run_if_failed(cl_event source, std::uintptr_t ticket) noexcept {
        if (const cl_int status = peek_status(source); status < 0) {
            run(take(source, ticket), status);
        }
    }

    entries::node_type take(cl_event source, std::uintptr_t ticket) noexcept {
        const std::lock_guard held{mutex_};
        for (const group candidate : {group_of(source), own_commands, foreign_commands}) {
            if (entries::node_type taken = entries_.extract({candidate, ticket})) {
                return taken;
            }
        }
        return {};
    }

    /// Moves `next` on to the first entry of its group, and returns that entry's event, or NULL.
    std::shared_ptr<event_reference> find_from(key& next) noexcept {
        const std::lock_guard held{mutex_};
        const auto found = entries_.lower_bound(next);
        if (found == entries_.end() || found->first.first != next.first) {
            return nullptr;
        }
        next = found->first;
        return found->second.source;
    }

    std::mutex mutex_; // Guards what follows.
    entries entries_;
    std::uintptr_t tickets_ = 0;
};

inline callback_registry& event_callbacks() noexcept {
    static immortal<callback_registry> registry;
    return *registry;
}

} // namespace clpp::detail
