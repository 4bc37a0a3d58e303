/// @file
/// Events: the progress of a command, its times, and what happens after it.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/info/object.hpp>

#include <chrono>
#include <concepts>
#include <memory>
#include <optional>
#include <utility>

namespace clpp {

class event;
class continuation;

/// When a command passed each stage, on the device's clock.
struct command_times {
    std::chrono::nanoseconds queued;    ///< The host enqueued it.
    std::chrono::nanoseconds submitted; ///< The driver passed it to the device.
    std::chrono::nanoseconds started;   ///< The device began.
    std::chrono::nanoseconds ended;     ///< The device finished.
};

namespace detail {
template <class Callable>
concept event_handler = std::invocable<Callable&, cl_int> || std::invocable<Callable&>;

/// An `event_handler` without its type.
class any_handler {
public:
    any_handler(const any_handler&) = delete;
    any_handler& operator=(const any_handler&) = delete;
    virtual ~any_handler() = default;

    virtual void handle(cl_int status) = 0;

protected:
    any_handler() = default;
};

template <event_handler Callable>
class typed_handler final : public any_handler {
public:
    explicit typed_handler(Callable callable) : callable_{std::move(callable)} {}

    void handle(cl_int status) override {
        if constexpr (std::invocable<Callable&, cl_int>) {
            callable_(cl_int{status});
        } else if (status == CL_COMPLETE) {
            callable_();
        }
    }

private:
    Callable callable_;
};

struct event_state;

/// Takes over the reference to `adopted`.
inline event make_event(cl_event adopted, std::shared_ptr<const event_state> state) noexcept;

/// NULL for an event of the C API.
inline const std::shared_ptr<const event_state>& state_of(const event& command) noexcept;

/// As `event::status`, but it does not flush.
cl_int status_of(const event& command);

/// Makes sure that the event's command gets to run, if it is on another queue than `except`.
void flush_for(const event& command, cl_command_queue except = nullptr);

/// Waits until the event has completed or failed. It throws only where the wait would never end.
void wait_until_over(const event& command);

/// Called by the destructor of an object that was made amid `exceptions` uncaught exceptions.
///
/// If another exception is unwinding now, the code that would have set the user events ahead of the
/// command has been skipped. They are failed, or a wait for the command would never end.
void abandon_if_unwinding(const event& command, int exceptions) noexcept;

/// Whether waiting for this command here could deadlock, so that a destructor should avoid it.
bool could_deadlock(const event& command) noexcept;

/// Keeps `used` until the command is over, without waiting unless there is no other way.
void keep_until_over(const event& command, const std::shared_ptr<const void>& used) noexcept;

inline auto profiling_getter(const handle<event, cl_event>& command) {
    return bind_getter(clGetEventProfilingInfo, raw(command, "clGetEventProfilingInfo"));
}

/// For `get_info_as`.
inline auto getter_for(profiling_info /*family*/, const handle<event, cl_event>& command) {
    return profiling_getter(command);
}

} // namespace detail

/// The progress of a command, as the commands of `queue::async` and `queue::after` return it.
class event : public detail::object<event, cl_event, event_info> {
public:
    /// An empty handle.
    event() = default;

    /// Blocks until the command is done.
    ///
    /// @throws error if it failed, or an earlier command of its queue did. If that was because a
    ///     callback threw, the message has that exception's, and `std::rethrow_if_nested` gives the
    ///     exception itself.
    void wait() const;

    /// CL_QUEUED, CL_SUBMITTED, CL_RUNNING, CL_COMPLETE, or the negative code of a failure.
    /// It flushes the command's queue if need be, so a loop that polls comes to an end.
    [[nodiscard]] cl_int status() const;

    /// Flushes the command's queue and has `callable` called when the command is over, on any
    /// thread. On a driver's thread, a call that would block on OpenCL throws.
    ///
    /// @param callable If it takes a `cl_int`, it always runs, and gets CL_COMPLETE or the code of
    ///     a failure. If it takes nothing, it runs only after success.
    /// @throws argument_error if the handle is empty.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<int> counts{ctx, 100};
    /// const clpp::continuation told = q.async().fill(counts, 0).then([] { std::puts("zeroed"); });
    /// told.wait();
    /// @endcode
    template <detail::event_handler Callable>
    continuation then(Callable callable) const;

    /// Waits for the command and returns its times. The queue needs CL_QUEUE_PROFILING_ENABLE.
    [[nodiscard]] command_times times() const;

    /// Waits for the command and returns how long it ran. The queue needs
    /// CL_QUEUE_PROFILING_ENABLE.
    [[nodiscard]] std::chrono::nanoseconds duration() const {
        const command_times stages = times();
        return stages.ended - stages.started;
    }

    /// The answer to a profiling query, in nanoseconds.
    template <auto Name>
        requires query_of<Name, profiling_info>
    [[nodiscard]] info_t<profiling_info, Name> get_profiling_info() const {
        return detail::query<profiling_info, Name>(detail::profiling_getter(*this));
    }

    /// Like `get_profiling_info`, but `std::nullopt` where there is no such time.
    template <auto Name>
        requires query_of<Name, profiling_info>
    [[nodiscard]] std::optional<info_t<profiling_info, Name>> try_get_profiling_info() const {
        return detail::try_query<profiling_info, Name>(detail::profiling_getter(*this));
    }

private:
    friend event detail::make_event(cl_event, std::shared_ptr<const detail::event_state>) noexcept;
    friend const std::shared_ptr<const detail::event_state>&
    detail::state_of(const event&) noexcept;

    [[nodiscard]] continuation follow_with(std::unique_ptr<detail::any_handler> handler) const;

    std::shared_ptr<const detail::event_state> state_;
};

/// @cond
inline event detail::make_event(cl_event adopted,
                                std::shared_ptr<const event_state> state) noexcept {
    event made;
    made.reset(adopted);
    made.state_ = std::move(state);
    return made;
}

inline const std::shared_ptr<const detail::event_state>&
detail::state_of(const event& command) noexcept {
    return command.state_;
}
/// @endcond

/// What `event::then` returns: an event that completes when the callable has run, and fails if the
/// command failed or the callable threw.
class continuation : public event {
public:
    /// An empty handle.
    continuation() = default;

    /// Blocks until the callable has run. Rethrows its exception, or throws the command's failure.
    void wait() const;
};

template <detail::event_handler Callable>
continuation event::then(Callable callable) const {
    return follow_with(std::make_unique<detail::typed_handler<Callable>>(std::move(callable)));
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_EVENTS)
#include <clpp/detail/event/event.ipp>
#endif
