/// @file
/// Events: the progress of a command, its times, and what happens after it.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/event/event_callback.hpp>
#include <clpp/detail/event/gate.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/info/object.hpp>

#include <atomic>
#include <chrono>
#include <concepts>
#include <exception>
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

inline auto profiling_getter(const handle<event, cl_event>& command) {
    return bind_getter(clGetEventProfilingInfo, raw(command, "clGetEventProfilingInfo"));
}

/// For `get_info_as`.
inline auto getter_for(profiling_info /*family*/, const handle<event, cl_event>& command) {
    return profiling_getter(command);
}

} // namespace detail

/// The progress of a command, as the verbs of `queue::async` and `queue::after` return it.
class event : public detail::object<event, cl_event, event_info> {
public:
    /// An empty handle.
    event() = default;

    /// Blocks until the command is done. Throws `error` if it failed.
    void wait() const { detail::wait_for(detail::raw(*this, "clWaitForEvents")); }

    /// CL_QUEUED, CL_SUBMITTED, CL_RUNNING, CL_COMPLETE, or the negative code of a failure.
    /// It does not flush: a command may stay queued until its queue is flushed.
    [[nodiscard]] cl_int status() const {
        return detail::status_of(detail::raw(*this, "clGetEventInfo"));
    }

    /// Flushes the command's queue and has `callable` called when the command is over, on any
    /// thread. It must not block on OpenCL.
    ///
    /// A callable that takes a `cl_int` always runs, and gets CL_COMPLETE or the code of a failure.
    /// One that takes nothing runs only after success.
    template <detail::event_handler Callable>
    continuation then(Callable callable) const; // NOLINT(modernize-use-nodiscard): may be dropped

    /// Waits for the command and returns its times. The queue needs CL_QUEUE_PROFILING_ENABLE.
    [[nodiscard]] command_times times() const {
        wait();
        return {time_of<CL_PROFILING_COMMAND_QUEUED>(), time_of<CL_PROFILING_COMMAND_SUBMIT>(),
                time_of<CL_PROFILING_COMMAND_START>(), time_of<CL_PROFILING_COMMAND_END>()};
    }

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
    template <cl_uint Stage>
    [[nodiscard]] std::chrono::nanoseconds time_of() const {
        return std::chrono::nanoseconds{
            static_cast<std::chrono::nanoseconds::rep>(get_profiling_info<Stage>())};
    }
};

/// What `event::then` returns: an event that completes when the callable has run, and fails if the
/// command failed or the callable threw.
class continuation : public event {
public:
    /// An empty handle.
    continuation() = default;

    /// Blocks until the callable has run. Rethrows its exception, or throws the command's failure.
    void wait() const {
        detail::outlast(detail::raw(*this, "clWaitForEvents"));
        if (outcome_->known.load(std::memory_order_acquire) && outcome_->thrown) {
            std::rethrow_exception(outcome_->thrown);
        }
        event::wait();
    }

private:
    friend event;

    struct outcome {
        std::exception_ptr thrown = nullptr;
        /// Orders the callable before the waiter, whatever the driver does.
        std::atomic<bool> known{false};
    };

    template <class Callable>
    class callback;

    explicit continuation(cl_context ctx)
        : event{adopt(detail::create_user_event(ctx))}, outcome_{std::make_shared<outcome>()} {}

    std::shared_ptr<outcome> outcome_;
};

/// Runs the callable, then sets the continuation's event.
template <class Callable>
class continuation::callback final : public detail::event_callback {
public:
    callback(event source, continuation done, Callable callable)
        : event_callback{source.get()}, source_{std::move(source)}, done_{std::move(done)},
          callable_{std::move(callable)} {}

private:
    void run(cl_int status) noexcept override {
        try {
            if constexpr (std::invocable<Callable&, cl_int>) {
                (*callable_)(cl_int{status});
            } else if (status == CL_COMPLETE) {
                (*callable_)();
            }
        } catch (...) {
            done_.outcome_->thrown = std::current_exception();
            status = status < 0 ? status : detail::abandoned;
        }
        callable_.reset(); // What it captured dies before a waiter goes on.
        done_.outcome_->known.store(true, std::memory_order_release);
        detail::settle(done_.get(), status);
    }

    event source_;
    continuation done_;
    std::optional<Callable> callable_;
};

template <detail::event_handler Callable>
continuation event::then(Callable callable) const {
    cl_event source = detail::raw(*this, "clSetEventCallback");
    continuation done{detail::query_raw<cl_context>(source, event_info::context)};
    if (detail::gate::any()) {
        detail::gate::note_wait(done.get(), source, detail::queue_of(source));
    }
    detail::flush_for(source);
    std::unique_ptr<detail::event_callback> callback{
        new continuation::callback<Callable>{*this, done, std::move(callable)}};
    detail::event_callback::schedule(callback);
    return done;
}

} // namespace clpp
