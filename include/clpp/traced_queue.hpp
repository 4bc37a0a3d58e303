/// @file
/// The commands of a queue, recorded.
#pragma once

#include <clpp/async_queue.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/queue/dispatch.hpp>
#include <clpp/detail/trace/trace_log.hpp>
#include <clpp/event.hpp>
#include <clpp/queue.hpp>
#include <clpp/queue_commands.hpp>
#include <clpp/wait.hpp>

#include <concepts>
#include <memory>
#include <string>
#include <utility>

namespace clpp {

class trace;
class traced_queue;

namespace detail {

/// Where the commands of one queue are recorded, and under which names.
struct trace_tap {
    std::shared_ptr<trace_log> log;
    cl_device_id device = nullptr;
    std::string queue_name;
    std::string command_name{};

    template <std::invocable Submit>
    event record(const command_label& label, const Submit& submit) const {
        std::string name = command_name.empty() ? std::string{label.name} : command_name;
        return log->record({std::move(name), queue_name, label.bytes}, device, submit);
    }
};

} // namespace detail

/// What `traced_queue::async` and `traced_queue::after` return: an `async_queue` that is recorded.
class [[nodiscard]] traced_async_queue : public queue_commands<traced_async_queue> {
public:
    /// As `async_queue::marker`. It does no work, and is not recorded.
    [[nodiscard]] event marker() const { return untraced_.marker(); }

private:
    friend traced_queue;
    friend detail::dispatch;

    static constexpr bool blocks = false;

    traced_async_queue(async_queue untraced, detail::trace_tap tap)
        : untraced_{std::move(untraced)}, tap_{std::move(tap)} {}

    template <detail::enqueuer Enqueue>
    event submit(const detail::command_label& label, const Enqueue& enqueue) const {
        return tap_.record(label,
                           [&] { return detail::dispatch::command(untraced_, label, enqueue); });
    }

    async_queue untraced_;
    detail::trace_tap tap_;
};

/// What `trace::record` returns: the commands of a queue, each of which leaves a record in the
/// trace.
class [[nodiscard]] traced_queue : public queue_commands<traced_queue> {
public:
    /// The same queue, whose commands are recorded as `name` rather than by kernel or command.
    traced_queue named(std::string name) const {
        traced_queue renamed = *this;
        renamed.tap_.command_name = std::move(name);
        return renamed;
    }

    /// As `queue::async`.
    traced_async_queue async() const { return after(); }

    /// As `queue::after`.
    template <waitable... Commands>
    traced_async_queue after(const Commands&... commands) const {
        return {untraced_.after(commands...), tap_};
    }

    /// As `queue::flush`.
    void flush() const { untraced_.flush(); }
    /// As `queue::finish`.
    void finish() const { untraced_.finish(); }

    /// The queue itself, for queries and for commands that are not to be recorded.
    [[nodiscard]] const queue& untraced() const noexcept { return untraced_; }

private:
    friend trace;
    friend detail::dispatch;

    static constexpr bool blocks = true;

    traced_queue(queue untraced, detail::trace_tap tap)
        : untraced_{std::move(untraced)}, tap_{std::move(tap)} {}

    template <detail::enqueuer Enqueue>
    void submit(const detail::command_label& label, const Enqueue& enqueue) const {
        detail::raw(untraced_, "clpp::traced_queue");
        detail::dispatch::command(async(), label, [&](detail::submission to) {
            to.blocking = CL_TRUE;
            enqueue(to);
        });
    }

    queue untraced_;
    detail::trace_tap tap_;
};

} // namespace clpp
