#pragma once

#include <clpp/detail/base/deferred_release.hpp>
#include <clpp/detail/event/queue_state.hpp>
#include <clpp/queue.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY void require_queue(const context& ctx, const device& dev,
                                    cl_command_queue_properties properties, const char* call) {
    raw(ctx, call);
    require_own_process(call);
    require_member(dev, ctx.devices(), call, "context");
    if (const auto missing = properties & ~dev.get_info<CL_DEVICE_QUEUE_PROPERTIES>();
        missing != 0) {
        fail_unsupported(dev, call,
                         missing == CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
                             ? "out-of-order queues"
                             : concat({"the queue properties ", missing}));
    }
}

CLPP_DETAIL_BODY cl_command_queue create_queue(const context& ctx, const device& dev,
                                               cl_command_queue_properties properties) {
    constexpr const char* call = "clCreateCommandQueue";
    require_queue(ctx, dev, properties, call);
    cl_int status = CL_SUCCESS;
    // OpenCL 2.0 deprecates this call, but it is the only one that every driver and loader has.
    CLPP_DETAIL_ALLOW_DEPRECATED_BEGIN
    cl_command_queue created = clCreateCommandQueue(ctx.get(), dev.get(), properties, &status);
    CLPP_DETAIL_ALLOW_DEPRECATED_END
    check(status, call);
    return created;
}

} // namespace clpp::detail

namespace clpp {

CLPP_DETAIL_BODY queue::queue(const context& ctx) : queue{ctx, ctx.devices().at(0)} {}

CLPP_DETAIL_BODY async_queue queue::async() const { return after(); }

CLPP_DETAIL_BODY void queue::flush() const {
    detail::require_own_process("clFlush");
    detail::state_of(*this, "clFlush").events().flush();
}

CLPP_DETAIL_BODY void queue::finish() const {
    constexpr const char* call = "clFinish";
    detail::queue_state& state = detail::state_of(*this, call);
    detail::require_may_block(call);
    // A wait behind a user event may never end, so a known failure is reported first.
    if (state.events().waits_for_user_event()) {
        state.require_no_failure(call);
    }
    const std::uint64_t ticket = state.request_check();
    const cl_int status = state.finish();
    detail::run_deferred_releases();
    state.require_no_failure(call);
    if (detail::reports_failed_command(status)) {
        state.report(state.next_position(), status);
    }
    check(status, call);
    state.conclude_check(ticket);
}

} // namespace clpp
