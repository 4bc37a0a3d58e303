/// @file
/// Command queues.
#pragma once

#include <clpp/async_queue.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/property_list.hpp>
#include <clpp/detail/device/features.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/info/object.hpp>
#include <clpp/detail/queue/dispatch.hpp>
#include <clpp/device.hpp>
#include <clpp/queue_commands.hpp>
#include <clpp/wait.hpp>

namespace clpp {
namespace detail {

CLPP_DETAIL_COLD void require_queue(const context& ctx, const device& dev,
                                    cl_command_queue_properties properties, const char* call);

CLPP_DETAIL_COLD cl_command_queue create_queue(const context& ctx, const device& dev,
                                               cl_command_queue_properties properties);

CLPP_DETAIL_COLD inline cl_command_queue create_queue_with(const context& ctx, const device& dev,
                                                           cl_command_queue_properties flags,
                                                           const property_list& extra) {
    constexpr const char* call = "clCreateCommandQueueWithProperties";
    require_queue(ctx, dev, flags, call);
    if (!has_version<2, 0>(dev)) {
        fail_unsupported(dev, call, "queues with a list of properties");
    }
    const auto properties = extra.closed(call, {CL_QUEUE_PROPERTIES, flags});
    cl_int status = CL_SUCCESS;
    cl_command_queue created =
        clCreateCommandQueueWithProperties(ctx.get(), dev.get(), properties.data(), &status);
    check(status, call);
    return created;
}

/// Throws for an empty handle.
inline queue_state& state_of(const queue& q, const char* call);

} // namespace detail

/// Sends commands to one device, which runs them in order unless the queue is out-of-order.
///
/// Once a command has failed or was dropped, every blocking call of the queue and its copies
/// throws. The last of them waits for the commands and their callbacks, unless it came from
/// `retain` or `adopt`. In a callback, or behind a user event that is not yet set, that wait is put
/// off.
class queue : public detail::object<queue, cl_command_queue, queue_info>,
              public queue_commands<queue> {
public:
    /// An empty handle.
    queue() = default;

    /// A queue on the context's first device.
    explicit queue(const context& ctx);

    /// A queue on one device of a context.
    ///
    /// @param ctx The context.
    /// @param dev One of its devices.
    /// @param properties Such as CL_QUEUE_PROFILING_ENABLE.
    /// @throws argument_error if the device is not of the context.
    /// @throws unsupported_error if it lacks one of the properties.
    ///
    /// @code{.cpp}
    /// const clpp::queue timed{ctx, dev, CL_QUEUE_PROFILING_ENABLE};
    /// @endcode
    queue(const context& ctx, const device& dev, cl_command_queue_properties properties = 0)
        : object{detail::create_queue(ctx, dev, properties)}, state_{get(), true} {}

    /// A queue with further `properties`, such as `{CL_QUEUE_PRIORITY_KHR, priority}`: pairs of a
    /// name and a value, without the closing 0. Needs OpenCL 2.0.
    queue(const context& ctx, const device& dev, cl_command_queue_properties flags,
          detail::property_list properties)
        : object{detail::create_queue_with(ctx, dev, flags, properties)}, state_{get(), true} {}

    /// The same commands, never blocking, and returning events.
    async_queue async() const;

    /// Like `async`, for a command that starts when others are done. The command flushes their
    /// queues, and throws `error` if one of them has failed already.
    ///
    /// @param commands Events, transfers, pending results, or ranges of them, of this context. An
    ///     empty `std::optional` stands for none, as for the first round of a loop.
    ///
    /// @code{.cpp}
    /// const clpp::queue other{ctx};
    /// const clpp::buffer<int> ones{ctx, 100};
    /// const clpp::event filled = other.async().fill(ones, 1);
    /// const std::vector<int> result = q.after(filled).read(ones).get();
    /// @endcode
    template <waitable... Commands>
    async_queue after(const Commands&... commands) const {
        detail::raw(*this, "clpp::queue::after");
        return {state_, detail::events_of(commands...)};
    }

    /// Makes sure that the commands so far get to run, without waiting for them.
    void flush() const;

    /// Blocks until the commands so far are done. Throws `error` if any has ever failed.
    void finish() const;

private:
    friend detail::dispatch;
    friend detail::handle<queue, cl_command_queue>;
    friend detail::queue_state& detail::state_of(const queue&, const char*);

    static constexpr bool blocks = true;

    template <detail::enqueuer Enqueue>
    void submit(const detail::command_label& /*label*/, const Enqueue& enqueue) const {
        cl_command_queue target = detail::raw(*this, "clpp::queue");
        detail::require_own_process("clpp::queue");
        detail::spare_event spare{*state_.get()};
        enqueue(detail::submission{target, state_.get(), CL_TRUE, 0, nullptr, spare.slot()});
    }

    void load_state() { state_ = {get(), false}; }

    detail::queue_handle state_;
};

/// @cond
inline detail::queue_state& detail::state_of(const queue& q, const char* call) {
    raw(q, call);
    return *q.state_.get();
}
/// @endcond

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_QUEUES)
#include <clpp/detail/queue/queue.ipp>
#endif
