/// @file
/// Queues that kernels enqueue to.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/device/features.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/info/object.hpp>
#include <clpp/device.hpp>

#include <cstddef>

namespace clpp {
namespace detail {

inline constexpr cl_command_queue_properties on_device_flag = 1U << 2U;

/// Throws unless `dev`, a device of `ctx`, can have a queue of so many `bytes`.
void require_device_queue(const context& ctx, const device& dev, std::size_t bytes,
                          const char* call);

/// Throws unless the default queue of `dev` can be replaced.
void require_replaceable_queue(const device& dev, const char* call);

inline cl_command_queue create_device_queue(const context& ctx, const device& dev,
                                            cl_command_queue_properties flags, std::size_t bytes) {
    constexpr const char* call = "clCreateCommandQueueWithProperties";
    require_device_queue(ctx, dev, bytes, call);
    // Without a size, a 0 stands in place of its name and closes the list.
    const std::initializer_list<cl_ulong> properties{
        CL_QUEUE_PROPERTIES, flags | on_device_flag | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
        bytes != 0 ? static_cast<cl_ulong>(queue_info::size) : 0, bytes, 0};
    cl_int status = CL_SUCCESS;
    cl_command_queue created =
        clCreateCommandQueueWithProperties(ctx.get(), dev.get(), properties.begin(), &status);
    check(status, call);
    return created;
}

inline void set_default_queue(cl_command_queue queue, const device& dev) {
    constexpr const char* call = "clSetDefaultDeviceCommandQueue";
    require_replaceable_queue(dev, call);
    check(clSetDefaultDeviceCommandQueue(context_of(queue), dev.get(), queue), call);
}

} // namespace detail

/// The argument for a `queue_t`. It has no commands, as the host cannot enqueue to it.
class device_queue : public detail::object<device_queue, cl_command_queue, queue_info> {
public:
    /// An empty handle.
    device_queue() = default;

    /// A queue on `dev` with room for `bytes`, or with 0, of the device's preferred size. With
    /// CL_QUEUE_ON_DEVICE_DEFAULT among the `flags`, it is what `get_default_queue()` returns.
    /// Throws `unsupported_error` where kernels cannot enqueue.
    device_queue(const context& ctx, const device& dev, cl_command_queue_properties flags = 0,
                 detail::count bytes = 0)
        : object{detail::create_device_queue(ctx, dev, flags, bytes)} {}

    /// Makes this the queue that `get_default_queue()` returns in later launches.
    void make_default() const { detail::set_default_queue(get(), get_info<CL_QUEUE_DEVICE>()); }

private:
    friend detail::handle<device_queue, cl_command_queue>;

    void load_state() const;
};

namespace detail {

template <>
struct binding<device_queue> {
    static constexpr argument_type type{argument_kind::device_queue, "device_queue"};
    static bound_argument bind(const device_queue& given) {
        return bind_object(given, given ? context_of(given.get()) : nullptr);
    }
};

} // namespace detail
} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/optional/device_queue.ipp>
#endif
