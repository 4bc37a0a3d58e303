#pragma once

#include <clpp/detail/event/callback_registry.hpp>
#include <clpp/detail/event/gate.hpp>
#include <clpp/detail/event/outcome.hpp>
#include <clpp/event.hpp>

#include <exception>
#include <memory>
#include <string>
#include <utility>

namespace clpp {
namespace detail {

/// Calls the user's handler, and then sets the continuation.
class continuation_task final : public event_callback {
public:
    continuation_task(cl_context ctx, std::unique_ptr<any_handler> handler,
                      std::shared_ptr<outcome> of_source)
        : handler_{std::move(handler)}, of_source_{std::move(of_source)},
          done_{ctx, gate_kind::continuation} {
        tie_to(done_.get(), {.result = result_});
    }

    [[nodiscard]] const gate& done() const noexcept { return done_; }
    [[nodiscard]] const std::shared_ptr<outcome>& result() const noexcept { return result_; }

    void run() noexcept override {
        outcome::exceptions thrown{nullptr, of_source_ ? of_source_->thrown().cause : nullptr};
        try {
            handler_->handle(status);
        } catch (...) {
            thrown.cause = thrown.own = std::current_exception();
            status = status < 0 ? status : abandoned;
        }
        handler_.reset(); // What it captured dies before a waiter goes on.
        result_->record(std::move(thrown));
        if (done_.set(status) != CL_SUCCESS) { // A driver may be out of memory for a moment.
            done_.set(status);
        }
        result_->run_followers(status);
    }

private:
    std::unique_ptr<any_handler> handler_;
    std::shared_ptr<outcome> of_source_;
    std::shared_ptr<outcome> result_ = std::make_shared<outcome>();
    gate done_;
};

/// Any one of them: the devices of a context share their driver.
inline cl_device_id device_of(cl_context ctx) {
    return query<context_info, CL_CONTEXT_DEVICES>(getter_of(ctx)).at(0).get();
}

CLPP_DETAIL_BODY event adopt_command(cl_command_queue queue, cl_event done) noexcept {
    if (event_keeper* const keep = gates.keep_event; keep != nullptr && done != nullptr) {
        keep(queue, done);
    }
    return event::adopt(done);
}

CLPP_DETAIL_BODY event adopt_command(cl_command_queue queue, cl_event done,
                                     queue_reference kept) noexcept {
    if (kept) {
        try {
            tie_to(done, {.queue = std::make_shared<const queue_reference>(std::move(kept))});
        } catch (...) { // NOLINT(bugprone-empty-catch): the command is on its way regardless.
        }
    }
    return adopt_command(queue, done);
}

CLPP_DETAIL_BODY void blame_callback(cl_event failed, cl_int code, const char* call) {
    const std::shared_ptr<outcome> result = outcome_of(failed);
    const std::exception_ptr cause = result ? result->thrown().cause : nullptr;
    const auto throw_nested = [&](std::string_view what) {
        std::throw_with_nested(
            error{code, describe_error(code, call, {"a callback threw: ", what})});
    };
    try {
        if (cause) {
            std::rethrow_exception(cause);
        }
    } catch (const std::exception& thrown) {
        throw_nested(thrown.what());
    } catch (...) {
        throw_nested("something that is no std::exception");
    }
}

} // namespace detail

CLPP_DETAIL_BODY void event::wait() const {
    try {
        detail::wait_for(detail::raw(*this, "clWaitForEvents"));
    } catch (const error& failure) {
        detail::blame_callback(get(), failure.code(), "clWaitForEvents");
        throw;
    }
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
    auto* const ctx = query_raw<cl_context>(raw(source, "clSetEventCallback"), event_info::context);
    const std::shared_ptr<outcome> of_source = outcome_of(source.get());
    auto* const made = new continuation_task{ctx, std::move(handler), of_source};
    std::unique_ptr<event_callback> callback{made};
    continuation done;
    static_cast<event&>(done) = retain(made->done().get());
    done.outcome_ = made->result();
    note_wait(made->done(), source.get());
    flush_for(source.get());
    if (const cl_int now = source.status();
        now <= CL_COMPLETE) { // See quirk::no_callback_once_over.
        callback->status = now;
        run_when_safe(std::move(callback));
    } else if (!of_source || !of_source->take(callback)) {
        the_callback_registry().add(source.get(), device_of(ctx), std::move(callback));
    }
    return done;
}

CLPP_DETAIL_BODY void continuation::wait() const {
    detail::outlast(detail::raw(*this, "clWaitForEvents"));
    if (const std::exception_ptr own = outcome_ ? outcome_->thrown().own : nullptr) {
        std::rethrow_exception(own);
    }
    event::wait();
}

} // namespace clpp
