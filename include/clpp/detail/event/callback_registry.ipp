// The callbacks that wait for a driver to call.
//
// For a failed event, PoCL 3.1 and rusticl never call back (quirk::no_callbacks_after_failure). So
// the thread that learns of a failure runs the callbacks that were missed. The driver may still
// call later, so it is given a number to look up, not a pointer that could dangle.
#pragma once

#include <clpp/detail/base/deferred_release.hpp>
#include <clpp/detail/base/never_destroyed.hpp>
#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/base/tasks.hpp>
#include <clpp/detail/event/status.hpp>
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
    /// After a failure, only the callbacks of the affected group are examined. The callbacks of
    /// commands that may be missed are in these two groups. Every other event is a group of its
    /// own.
    using group = std::uintptr_t;
    static constexpr group own_commands = 0;
    static constexpr group foreign_commands = 1; ///< Those that the C API has enqueued.

    static group group_of(cl_event event) noexcept { return reinterpret_cast<group>(event); }

    /// Has `callback` run once, when `source` is complete or has failed.
    void add(cl_event source, cl_device_id device, group commands,
             std::unique_ptr<event_callback> callback) {
        if (const cl_int now = reported_status(source); now <= CL_COMPLETE) {
            // Oclgrind would never call back (quirk::no_callback_once_over).
            callback->status = now;
            run_when_safe(std::move(callback));
            return;
        }
        const bool may_be_missed =
            queue_of(source) != nullptr && has_quirk(device, quirk::no_callbacks_after_failure);
        entry added{std::make_shared<event_reference>(event_reference::retain(source)),
                    !has_quirk(device, quirk::event_is_locked_in_callbacks), std::move(callback)};
        std::uintptr_t ticket = 0;
        {
            const std::lock_guard lock{mutex_};
            ticket = ++tickets_;
            entries_.emplace(key{may_be_missed ? commands : group_of(source), ticket},
                             std::move(added));
        }
        // NOLINTNEXTLINE(*-int-to-ptr)
        void* const user_data = reinterpret_cast<void*>(ticket);
        if (const cl_int status = clSetEventCallback(source, CL_COMPLETE, on_event, user_data);
            status != CL_SUCCESS) {
            take(source, ticket);
            fail(status, "clSetEventCallback");
        }
        run_if_failed(source, ticket); // The event may have failed before the callback was set.
    }

    /// Runs those callbacks of a group whose events have failed.
    void run_missed(group searched) noexcept {
        for (key next{searched, 0}; const auto source = find_from(next); ++next.second) {
            run_if_failed(source->get(), next.second);
        }
    }

private:
    struct entry {
        /// Shared, so that it can be queried after unlocking.
        std::shared_ptr<event_reference> source;
        bool can_ask; ///< Whether the driver allows a query of the event within its callback.
        std::unique_ptr<event_callback> callback;
    };

    using key = std::pair<group, std::uintptr_t>; ///< With the ticket.
    using entries = std::map<key, entry>;

    static void CL_CALLBACK on_event(cl_event event, cl_int status, void* ticket) noexcept {
        const driver_callback_scope inside;
        if (const entries::node_type due =
                event_callbacks().take(event, reinterpret_cast<std::uintptr_t>(ticket))) {
            // PoCL and NVIDIA pass CL_COMPLETE for a failed event
            // (quirk::callback_status_hides_failure).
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
        const std::lock_guard lock{mutex_};
        for (const group candidate : {group_of(source), own_commands, foreign_commands}) {
            if (entries::node_type taken = entries_.extract({candidate, ticket})) {
                return taken;
            }
        }
        return {};
    }

    /// Moves `next` on to the first entry of its group, and returns that entry's event, or NULL.
    std::shared_ptr<event_reference> find_from(key& next) noexcept {
        const std::lock_guard lock{mutex_};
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
    static never_destroyed<callback_registry> registry;
    return *registry;
}

} // namespace clpp::detail
