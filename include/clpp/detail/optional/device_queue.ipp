#pragma once

#include <clpp/device_queue.hpp>

namespace clpp {

namespace detail {

CLPP_DETAIL_BODY void require_device_queue(const context& ctx, const device& dev, std::size_t bytes,
                                           const char* call) {
    raw(ctx, call);
    require_member(dev, ctx.devices(), call, "context");
    if (!has_version<2, 0>(dev) || dev.get_info<device_info::max_on_device_queues>() == 0) {
        fail_unsupported(dev, call, "device-side queues");
    }
    if (const cl_uint limit = dev.get_info<device_info::queue_on_device_max_size>();
        bytes > limit) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"a device-side queue holds at most ", limit, " bytes, not ", bytes});
    }
}

CLPP_DETAIL_BODY void require_replaceable_queue(const device& dev, const char* call) {
    constexpr cl_bitfield replaceable = 1U << 1U;
    if (has_version<3, 0>(dev)
            ? (dev.get_info<device_info::device_enqueue_capabilities>() & replaceable) == 0
            : !has_version<2, 1>(dev)) {
        fail_unsupported(dev, call, "replacing the default device-side queue");
    }
}

} // namespace detail

CLPP_DETAIL_BODY void device_queue::load_state() const {
    if ((get_info<CL_QUEUE_PROPERTIES>() & detail::on_device_flag) == 0) {
        detail::fail<argument_error>(CL_INVALID_COMMAND_QUEUE, "clpp::device_queue",
                                     {"the queue is one of the host"});
    }
}

} // namespace clpp
