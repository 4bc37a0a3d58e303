/// @file
/// Commands that are recorded once and replayed often, on any driver.
#pragma once

#include <clpp/detail/command_buffer/native_commands.hpp>
#include <clpp/event.hpp>
#include <clpp/queue.hpp>
#include <clpp/recorder.hpp>

#include <concepts>
#include <memory>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

/// What the copies of a `command_buffer` share.
class recording {
public:
    recording() = default;
    recording(const queue& q, std::vector<recorded_step> steps)
        : shared_{std::make_shared<contents>(q, std::move(steps))} {}

    [[nodiscard]] bool is_native() const noexcept { return shared_ && shared_->native; }

    void replay(const submission& to) const {
        if (!shared_) {
            fail_empty(CL_INVALID_VALUE, call, "command buffer");
        }
        if (shared_->native && to.queue == shared_->home.get()) {
            shared_->native->replay(to);
        } else {
            replay_steps(to);
        }
    }

private:
    static constexpr const char* call = "clpp::queue::replay";

    struct contents {
        contents(queue q, std::vector<recorded_step> all)
            : home{std::move(q)}, steps{std::move(all)} {}

        queue home;
        std::vector<recorded_step> steps;
        std::unique_ptr<native_commands> native = record_natively(home, steps);
    };

    /// NULL unless the driver takes every step: it may refuse, say, a kernel that prints.
    static std::unique_ptr<native_commands>
    record_natively(const queue& q, const std::vector<recorded_step>& steps) {
        const device dev = q.get_info<CL_QUEUE_DEVICE>();
        if (steps.empty() || !native_commands::available(dev, q.get())) {
            return nullptr;
        }
        auto native = std::make_unique<native_commands>(dev);
        cl_int status = native->begin(q.get());
        for (const recorded_step& step : steps) {
            status = status == CL_SUCCESS ? step.record(*native) : status;
        }
        return status == CL_SUCCESS && native->finish() == CL_SUCCESS ? std::move(native) : nullptr;
    }

    void replay_steps(const submission& to) const {
        require_context(context_of(to.queue), context_of(shared_->home.get()), call,
                        "command buffer");
        const std::vector<recorded_step>& steps = shared_->steps;
        if (steps.empty()) {
            enqueue_nothing(to);
            return;
        }
        // Only an out-of-order queue needs events between the steps.
        const bool chained = (query<queue_info, CL_QUEUE_PROPERTIES>(getter_of(to.queue)) &
                              CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
        submission next = to;
        event previous;
        cl_event awaited = nullptr;
        for (const recorded_step& step : steps) {
            cl_event done = nullptr;
            next.done = &step == &steps.back() ? to.done : chained ? &done : nullptr;
            step.enqueue(next);
            previous = event::adopt(awaited = done);
            next.wait_count = chained ? 1 : 0;
            next.waits = chained ? &awaited : nullptr;
        }
    }

    std::shared_ptr<const contents> shared_;
};

} // namespace detail

/// Launches, copies and fills that `queue::replay` runs in order. The driver holds them where it
/// has a revision of cl_khr_command_buffer that clpp knows; elsewhere clpp enqueues them one by
/// one.
class command_buffer {
public:
    /// An empty handle.
    command_buffer() = default;

    /// The commands that `record(recorder&)` gives, none of which runs yet. Any queue of the
    /// context can replay them, but the driver's command buffer serves `q` alone.
    template <std::invocable<recorder&> Record>
    command_buffer(const queue& q, Record&& record) {
        auto commands = detail::access::make<recorder>(q);
        std::forward<Record>(record)(commands);
        state_ = detail::recording{q, std::move(detail::access::state(commands))};
    }

    /// Whether the driver holds the commands.
    [[nodiscard]] bool is_native() const noexcept { return state_.is_native(); }

private:
    friend detail::access;

    detail::recording state_;
};

} // namespace clpp
