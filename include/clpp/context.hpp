/// @file
/// Contexts.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/device/destructor_callback.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/detail/shared.hpp>
#include <clpp/device.hpp>
#include <clpp/error.hpp>
#include <clpp/platform.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

/// A parameter that takes one device, a braced list or a contiguous range of them.
class device_list : public std::span<const device> {
public:
    // NOLINTBEGIN(*-explicit-*)
    device_list(const device& one) noexcept : span{&one, 1} {}
    device_list(std::initializer_list<device> several) noexcept
        : span{several.begin(), several.size()} {}
    template <std::convertible_to<std::span<const device>> Range>
    device_list(const Range& several) noexcept : span{several} {}
    // NOLINTEND(*-explicit-*)
};

template <class Callback>
concept error_callback = std::invocable<std::remove_pointer_t<Callback>&, std::string_view>;

using raw_error_callback = void(CL_CALLBACK*)(const char*, const void*, std::size_t, void*);

CLPP_DETAIL_COLD inline cl_context create_context(device_list devices,
                                                  std::span<const cl_context_properties> extra,
                                                  raw_error_callback on_error, void* user_data) {
    constexpr const char* call = "clCreateContext";
    const std::vector<cl_device_id> ids = raw_devices(devices, call);
    if (ids.empty()) {
        fail<argument_error>(CL_INVALID_VALUE, call, {"a context needs at least one device"});
    }
    if (extra.size() % 2 != 0) {
        fail<argument_error>(
            CL_INVALID_PROPERTY, call,
            {"properties are pairs of a name and a value, with no closing 0, but there are ",
             extra.size(), " numbers"});
    }
    auto* const driver = query_raw<cl_platform_id>(ids[0], device_info::platform);
    for (const device& dev : devices) {
        if (query_raw<cl_platform_id>(dev.get(), device_info::platform) != driver) {
            fail<argument_error>(CL_INVALID_DEVICE, call,
                                 {"the devices \"", devices[0].get_info<CL_DEVICE_NAME>(),
                                  "\" and \"", dev.get_info<CL_DEVICE_NAME>(),
                                  "\" are of different platforms, so each needs its own context"});
        }
    }
    std::vector<cl_context_properties> properties(extra.size() + 3);
    properties[0] = CL_CONTEXT_PLATFORM;
    properties[1] = reinterpret_cast<cl_context_properties>(driver); // NOLINT(*-reinterpret-cast)
    for (std::size_t i = 0; i < extra.size(); ++i) {
        properties[i + 2] = extra[i];
    }
    cl_int status = CL_SUCCESS;
    cl_context created = clCreateContext(properties.data(), static_cast<cl_uint>(ids.size()),
                                         ids.data(), on_error, user_data, &status);
    check(status, call);
    return created;
}

template <class Callback>
void CL_CALLBACK report_error(const char* message, const void* binary, std::size_t /*size*/,
                              void* callback) noexcept {
    if (callback == nullptr) { // Oclgrind passes it in the wrong place.
        callback = const_cast<void*>(binary);
    }
    const std::string_view text = message != nullptr ? message : "";
    try {
        if constexpr (std::is_function_v<Callback>) {
            reinterpret_cast<Callback*>(callback)(text); // NOLINT(*-reinterpret-cast)
        } else {
            (*static_cast<Callback*>(callback))(text);
        }
    } catch (...) { // NOLINT(bugprone-empty-catch): the caller is a driver, written in C.
    }
}

inline void require_destructor_callbacks(const device& dev, std::string_view purpose) {
    if (dev.get_info<CL_DEVICE_PLATFORM>().opencl_version() < version{3, 0}) {
        fail_unsupported(dev, "clSetContextDestructorCallback", purpose);
    }
}

/// Not noexcept: the lazy loader throws where the system's loader lacks the function.
inline cl_int set_destructor_callback(cl_context ctx,
                                      void(CL_CALLBACK* callback)(cl_context, void*),
                                      void* user_data) {
    return clSetContextDestructorCallback(ctx, callback, user_data);
}

} // namespace detail

/// A group of devices of one platform, which share buffers, programs and events.
class context : public detail::object<context, cl_context, context_info> {
public:
    /// An empty handle.
    context() = default;

    /// A context of one device, or of a range or braced list of them. `properties` are pairs of a
    /// name and a value, without CL_CONTEXT_PLATFORM and the closing 0.
    explicit context(detail::device_list devices,
                     std::span<const cl_context_properties> properties = {})
        : object{detail::create_context(devices, properties, nullptr, nullptr)} {}

    /// A context whose driver reports errors to `on_error(std::string_view)`, on any thread.
    /// Exceptions from it are dropped.
    ///
    /// A function, a lambda without captures or a pointer to a callable that outlives the context
    /// works everywhere. Any other callable is owned by the context, which needs OpenCL 3.0.
    template <detail::error_callback Callback>
    context(detail::device_list devices, Callback on_error,
            std::span<const cl_context_properties> properties = {}) {
        using function = void (*)(std::string_view);
        if constexpr (std::is_pointer_v<Callback>) {
            create(devices, properties, on_error);
        } else if constexpr (std::convertible_to<Callback, function>) {
            create(devices, properties, static_cast<function>(on_error));
        } else {
            if (!devices.empty()) {
                detail::require_destructor_callbacks(
                    devices[0],
                    "error callbacks with state; pass a pointer to one that outlives the context");
            }
            const auto kept = detail::shared<Callback>::make(std::move(on_error));
            context created{devices, &*kept, properties};
            created.on_destroy([kept] {});
            *this = std::move(created);
        }
    }

    /// The context's devices.
    [[nodiscard]] std::vector<device> devices() const { return get_info<CL_CONTEXT_DEVICES>(); }

    /// Has the driver call `callback()` when it destroys the context. Needs OpenCL 3.0. The
    /// callback may run on any thread and must not use the context; exceptions from it are dropped.
    template <std::invocable Callback>
    void on_destroy(Callback callback) const {
        detail::require_destructor_callbacks(devices().at(0), "a context's destructor callbacks");
        detail::hand_over(std::move(callback), get(), detail::set_destructor_callback,
                          "clSetContextDestructorCallback");
    }

private:
    template <class Callback>
    void create(detail::device_list devices, std::span<const cl_context_properties> properties,
                Callback* on_error) {
        // NOLINTNEXTLINE(*-reinterpret-cast, *-const-cast): report_error restores the type.
        void* user_data = const_cast<void*>(reinterpret_cast<const void*>(on_error));
        reset(detail::create_context(devices, properties,
                                     on_error != nullptr ? detail::report_error<Callback> : nullptr,
                                     user_data));
    }
};

namespace detail {

/// Throws unless `theirs`, the context of a `noun`, is `ours`. Drivers may crash on such a mix.
inline void require_context(cl_context ours, cl_context theirs, const char* call,
                            const char* noun) {
    if (ours != theirs) [[unlikely]] {
        fail<argument_error>(
            CL_INVALID_CONTEXT, call,
            {"the ", noun, " belongs to another context; objects work together only within one"});
    }
}

/// Throws unless `dev` is one of `devices`, those of a `noun`.
CLPP_DETAIL_COLD inline void require_member(const device& dev, std::span<const device> devices,
                                            const char* call, const char* noun) {
    for (device member = device::retain(raw(dev, call)); member;
         member = member.try_get_info<CL_DEVICE_PARENT_DEVICE>().value_or(device{})) {
        for (const device& candidate : devices) {
            // PoCL lists a sub-device's parent in its place.
            if (candidate == member) {
                return;
            }
        }
    }
    fail<argument_error>(CL_INVALID_DEVICE, call,
                         {"the device \"", dev.get_info<CL_DEVICE_NAME>(), "\" is not among the ",
                          devices.size(), " of the ", noun});
}

} // namespace detail
} // namespace clpp
