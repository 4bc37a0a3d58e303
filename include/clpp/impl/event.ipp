#pragma once

#include <clpp/detail/event/callback_count.hpp>
#include <clpp/detail/event/callback_registry.hpp>
#include <clpp/detail/event/event_state.hpp>
#include <clpp/detail/event/gate.hpp>
#include <clpp/event.hpp>

#include <exception>
#include <memory>
#include <utility>

namespace clpp {
namespace detail {

/// For an event that is over, with the status that the driver has given it.
inline failure conclude(const std::shared_ptr<const event_state>& state, cl_int status) noexcept {
    return state ? state->conclude(status) : failure{status};
}

/// Calls the user's handler, and then sets the continuation.
class continuation_task final : public event_callback {
public:
    continuation_task(const context& ctx, std::unique_ptr<any_handler> handler,
                      std::shared_ptr<const event_state> source)
        : counted_{source && source->queue ? source->queue->callbacks() : nullptr},
          handler_{std::move(handler)}, source_{std::move(source)},
          done_{ctx, gate_kind::continuation} {
        const std::shared_ptr<wait_node>& node = done_.node();
        if (source_ && source_->node) {
            wait_node::list prepared = node->prepare_to_follow(1);
            node->follow(source_->node, prepared);
        }
        node->start_waiting();
    }

    /// A handle to the continuation.
    [[nodiscard]] event done() const {
        auto state = std::make_shared<const event_state>(
            event_state{source_ ? source_->queue : nullptr, 0, done_.node(), result_});
        return make_event(event_reference::retain(done_.get()).detach(), std::move(state));
    }

    void run() noexcept override {
        failure outcome = conclude(source_, status);
        std::exception_ptr thrown;
        try {
            handler_->handle(outcome.code);
        } catch (...) {
            thrown = std::current_exception();
            outcome = {outcome ? outcome.code : abandoned, thrown};
        }
        handler_.reset(); // What it captured dies before a waiter goes on.
        result_->record(std::move(thrown));
        if (done_.set(outcome) != CL_SUCCESS) { // A driver may be out of memory for a moment.
            done_.set(outcome);
        }
        result_->run_followers(outcome.code);
    }

private:
    counted_callback counted_; // First, so that a queue waits until all the rest is released.
    std::unique_ptr<any_handler> handler_;
    std::shared_ptr<const event_state> source_;
    std::shared_ptr<outcome> result_ = std::make_shared<outcome>();
    gate done_;
};

/// Any one of them: the devices of a context share their driver.
inline cl_device_id device_of(cl_context ctx) {
    return query<context_info, CL_CONTEXT_DEVICES>(getter_of(ctx)).at(0).get();
}

CLPP_DETAIL_BODY cl_int status_of(const event& command) {
    const cl_int status = reported_status(raw(command, "clGetEventInfo"));
    // The wait returns at once. See quirk::failed_command_reads_complete.
    return status > CL_COMPLETE ? status
                                : conclude(state_of(command), wait_for(command.get())).code;
}

CLPP_DETAIL_BODY void flush_for(const event& command, cl_command_queue except) {
    const std::shared_ptr<const event_state>& state = state_of(command);
    if ((state && !state->is_command()) || reported_status(command.get()) <= CL_COMPLETE) {
        return;
    }
    if (state && state->queue->raw() != except) {
        state->queue->flush();
        if (state->queue->flush_is_put_off() && !could_deadlock(command)) {
            outlast(command.get()); // On such a driver, this runs the commands up to that one.
        }
    } else if (cl_command_queue queue = state ? nullptr : queue_of(command.get());
               queue != nullptr && queue != except) {
        // A queue whose last handle has died is flushed already. See
        // quirk::forgets_released_objects.
        const cl_int status = clFlush(queue);
        check(status == CL_INVALID_COMMAND_QUEUE ? CL_SUCCESS : status, "clFlush");
    }
}

/// A callback that the C API has stranded, by failing a user event, runs only once clpp sees that.
inline void prepare_to_wait(const event& command) {
    require_may_wait_for(raw(command, "clWaitForEvents"));
    if (const std::shared_ptr<const event_state>& state = state_of(command);
        state && state->result) {
        state->node->is_held();
    }
}

CLPP_DETAIL_BODY void wait_until_over(const event& command) {
    prepare_to_wait(command);
    outlast(command.get());
}

CLPP_DETAIL_BODY void abandon_if_unwinding(const event& command, int exceptions) noexcept {
    if (const std::shared_ptr<const event_state>& state = state_of(command);
        state && state->node && std::uncaught_exceptions() > exceptions && !is_forked_child) {
        state->node->abandon_user_events();
    }
}

CLPP_DETAIL_BODY bool could_deadlock(const event& command) noexcept {
    const std::shared_ptr<const event_state>& state = state_of(command);
    return (!may_wait() || (state && state->node && state->node->seems_held())) &&
           !is_forked_child && peek_status(command.get()) > CL_COMPLETE;
}

CLPP_DETAIL_BODY void keep_until_over(const event& command,
                                      const std::shared_ptr<const void>& used) noexcept {
    try {
        state_of(command)->queue->keep_until_done(used);
    } catch (...) {
        outlast(command.get());
    }
}

} // namespace detail

CLPP_DETAIL_BODY void event::wait() const {
    detail::prepare_to_wait(*this);
    if (const detail::failure why = detail::conclude(state_, detail::wait_for(get()))) {
        detail::throw_failure(why, "clWaitForEvents",
                              {"the command failed, or one that it waited for"});
    }
}

CLPP_DETAIL_BODY cl_int event::status() const {
    detail::require_own_process("clGetEventInfo");
    const cl_int now = detail::status_of(*this);
    if (now == CL_QUEUED) {
        detail::flush_for(*this);
    }
    return now;
}

CLPP_DETAIL_BODY command_times event::times() const {
    using std::chrono::nanoseconds;
    const auto time = [](cl_ulong ticks) {
        return nanoseconds{static_cast<nanoseconds::rep>(ticks)};
    };
    wait();
    return {time(get_profiling_info<CL_PROFILING_COMMAND_QUEUED>()),
            time(get_profiling_info<CL_PROFILING_COMMAND_SUBMIT>()),
            time(get_profiling_info<CL_PROFILING_COMMAND_START>()),
            time(get_profiling_info<CL_PROFILING_COMMAND_END>())};
}

CLPP_DETAIL_BODY continuation
event::follow_with(std::unique_ptr<detail::any_handler> handler) const {
    using namespace detail;
    // A copy, because the callable may run at once and destroy this handle.
    const event source = *this;
    cl_event awaited = raw(source, "clSetEventCallback");
    const event_state* const state = source.state_.get();
    const context ctx = state != nullptr && state->queue
                            ? state->queue->owner()
                            : context::retain(query_raw<cl_context>(awaited, event_info::context));
    auto* const made = new continuation_task{ctx, std::move(handler), source.state_};
    std::unique_ptr<event_callback> callback{made};
    continuation done;
    static_cast<event&>(done) = made->done();
    flush_for(source);
    if (const cl_int now = status_of(source); now <= CL_COMPLETE) {
        callback->status = now;
        run_when_safe(std::move(callback));
    } else if (state == nullptr || !state->result || !state->result->take(callback)) {
        event_callbacks().add(awaited, device_of(ctx.get()),
                              state != nullptr ? callback_registry::own_commands
                                               : callback_registry::foreign_commands,
                              std::move(callback));
        if (state != nullptr && state->is_command() && state->known_failure()) {
            state->queue->run_stranded_callbacks();
        }
    }
    return done;
}

CLPP_DETAIL_BODY void continuation::wait() const {
    detail::wait_until_over(*this);
    const std::shared_ptr<const detail::event_state>& state = detail::state_of(*this);
    if (const std::exception_ptr own = state && state->result ? state->result->thrown() : nullptr) {
        std::rethrow_exception(own);
    }
    event::wait();
}

} // namespace clpp
