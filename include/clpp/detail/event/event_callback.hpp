// The callbacks of `event::then` that have not run yet.
//
// PoCL 3.1 and rusticl never call back for a failed event, so whoever fails an event runs the
// callbacks that this strands. The driver is given a ticket and not a pointer: it may call late, or
// never.
#pragma once

#include <clpp/detail/event/status.hpp>
#include <clpp/detail/opencl.hpp>
#include <clpp/error.hpp>
#include <clpp/platform.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

namespace clpp::detail {

class event_callback {
public:
    explicit event_callback(cl_event source) noexcept : source_{source} {}
    event_callback(const event_callback&) = delete;
    event_callback& operator=(const event_callback&) = delete;
    virtual ~event_callback() = default;

    /// Has `run` called once, when the source is complete or has failed, and then deletes
    /// `callback`.
    static void schedule(std::unique_ptr<event_callback>& callback) {
        cl_event source = callback->source_;
        // Oclgrind never calls back for an event that is over already.
        if (const cl_int status = status_of(source); status <= CL_COMPLETE) {
            callback->run(status);
            return;
        }
        callback->can_ask_ = answers_in_callbacks(source);
        const std::uintptr_t ticket = add(callback);
        void* const user_data = reinterpret_cast<void*>(ticket); // NOLINT(*-int-to-ptr)
        const cl_int status = clSetEventCallback(source, CL_COMPLETE, on_event, user_data);
        if (status != CL_SUCCESS) {
            const std::unique_ptr<event_callback> withdrawn{take(ticket)};
            fail(status, "clSetEventCallback");
        }
    }

    /// Runs the callbacks of `failed`, and of the events that have failed with it.
    static void run_stranded(cl_event failed) noexcept {
        const auto is_stranded = [failed](const event_callback& one) {
            return one.source_ == failed || (one.can_ask_ && failure_of(one.source_) < 0);
        };
        while (event_callback* stranded = take_first(is_stranded)) {
            const std::unique_ptr<event_callback> owner{stranded};
            owner->run(failure_of(owner->source_));
        }
    }

private:
    virtual void run(cl_int status) noexcept = 0;

    // PoCL and NVIDIA pass CL_COMPLETE for a failed event too, so the event itself is asked. But
    // rusticl holds the event's lock during a callback.
    static bool answers_in_callbacks(cl_event event) {
        auto* const ctx = query_raw<cl_context>(event, event_info::context);
        const device dev = query<context_info, CL_CONTEXT_DEVICES>(getter_of(ctx)).at(0);
        return dev.get_info<CL_DEVICE_PLATFORM>().get_info<CL_PLATFORM_NAME>() != "rusticl";
    }

    /// The event's error code, or else CL_COMPLETE.
    static cl_int failure_of(cl_event event) noexcept {
        cl_int status = CL_COMPLETE;
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
        return status < 0 ? status : CL_COMPLETE;
    }

    static void CL_CALLBACK on_event(cl_event event, cl_int status, void* ticket) noexcept {
        if (event_callback* due = take(reinterpret_cast<std::uintptr_t>(ticket))) {
            const std::unique_ptr<event_callback> owner{due};
            const bool was_inside = std::exchange(inside_callback, true);
            owner->run(status == CL_COMPLETE && owner->can_ask_ ? failure_of(event) : status);
            inside_callback = was_inside;
        }
    }

    static std::uintptr_t add(std::unique_ptr<event_callback>& callback) noexcept {
        const std::lock_guard held{mutex_};
        callback->ticket_ = ++last_ticket;
        *end = callback.get();
        end = &callback->next_;
        callback.release();
        return last_ticket;
    }

    static event_callback* take(std::uintptr_t ticket) noexcept {
        return take_first([ticket](const event_callback& one) { return one.ticket_ == ticket; });
    }

    // Oldest first, which is the order in which events usually finish.
    template <std::predicate<const event_callback&> Predicate>
    static event_callback* take_first(const Predicate& matches) noexcept {
        const std::lock_guard held{mutex_};
        for (event_callback** link = &first; *link != nullptr; link = &(*link)->next_) {
            event_callback* candidate = *link;
            if (matches(*candidate)) {
                *link = candidate->next_;
                end = *link == nullptr ? link : end;
                return candidate;
            }
        }
        return nullptr;
    }

    // NOLINTBEGIN(*-non-const-global-variables): none has a destructor that reaches a driver.
    static inline std::mutex mutex_;
    static inline event_callback* first = nullptr;
    static inline event_callback** end = &first;
    static inline std::uintptr_t last_ticket = 0;
    // NOLINTEND(*-non-const-global-variables)

    cl_event source_;
    bool can_ask_ = false;
    std::uintptr_t ticket_ = 0;
    event_callback* next_ = nullptr;
};

/// Completes or fails a user event, and returns the driver's status.
inline cl_int settle(cl_event user_event, cl_int outcome) noexcept {
    const cl_int status = clSetUserEventStatus(user_event, outcome);
    if (outcome < 0 && status == CL_SUCCESS) {
        event_callback::run_stranded(user_event);
    }
    return status;
}

inline cl_event create_user_event(cl_context ctx) {
    cl_int status = CL_SUCCESS;
    cl_event created = clCreateUserEvent(ctx, &status);
    check(status, "clCreateUserEvent");
    return created;
}

} // namespace clpp::detail
