/// @file
/// Contexts.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/base/tasks.hpp>
#include <clpp/detail/device/destructor_callback.hpp>
#include <clpp/detail/info/object.hpp>
#include <clpp/device.hpp>
#include <clpp/error.hpp>
#include <clpp/platform.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

/// A parameter that takes one device, a braced list or a contiguous range of them.
class device_list {
public:
    // NOLINTBEGIN(*-explicit-*)
    device_list(const device& one) noexcept : device_list{&one, 1} {}
    device_list(std::initializer_list<device> several) noexcept
        : device_list{several.begin(), several.size()} {}
    template <std::convertible_to<std::span<const device>> Range>
    device_list(const Range& several) noexcept {
        const std::span<const device> view{several};
        first_ = view.data();
        size_ = view.size();
    }
    // NOLINTEND(*-explicit-*)

    /// Out of line, as the constructors of a span are slow to compile.
    [[nodiscard]] std::span<const device> all() const noexcept;

private:
    device_list(const device* first, std::size_t size) noexcept : first_{first}, size_{size} {}

    const device* first_ = nullptr;
    std::size_t size_ = 0;
};

template <class Callback>
concept error_callback = std::invocable<std::remove_pointer_t<Callback>&, std::string_view>;

using raw_error_callback = void(CL_CALLBACK*)(const char*, const void*, std::size_t, void*);

CLPP_DETAIL_COLD cl_context create_context(std::span<const device> devices,
                                           std::span<const cl_context_properties> extra,
                                           raw_error_callback on_error, void* user_data);

template <class Callback>
void CL_CALLBACK report_error(const char* message, const void* binary, std::size_t /*size*/,
                              void* callback) noexcept {
    if (callback == nullptr) { // See quirk::error_callback_data_is_misplaced.
        callback = const_cast<void*>(binary);
    }
    Callback* on_error = nullptr;
    if constexpr (std::is_function_v<Callback>) {
        on_error = reinterpret_cast<Callback*>(callback);
    } else {
        on_error = static_cast<Callback*>(callback);
    }
    try {
        const driver_callback_scope inside;
        run_when_safe(make_task([on_error, text = std::string{message != nullptr ? message : ""}] {
            (*on_error)(std::string_view{text});
        }));
    } catch (...) { // NOLINT(bugprone-empty-catch): without memory, the message is lost.
    }
}

/// Throws `unsupported_error` for this `purpose` unless the device's platform has OpenCL 3.0.
void require_destructor_callbacks(const device& dev, std::string_view purpose);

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

    /// A context of these devices.
    ///
    /// @param devices One device, or a braced list or a range of devices of one platform.
    /// @param properties Pairs of name and value, without CL_CONTEXT_PLATFORM and the closing 0.
    /// @throws argument_error if there is no device, the devices are of different platforms, or the
    ///     properties are not pairs.
    ///
    /// @code{.cpp}
    /// const clpp::context gpus{dev.get_info<CL_DEVICE_PLATFORM>().devices(CL_DEVICE_TYPE_GPU)};
    /// @endcode
    explicit context(detail::device_list devices,
                     std::span<const cl_context_properties> properties = {})
        : object{detail::create_context(devices.all(), properties, nullptr, nullptr)} {}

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
            if (!devices.all().empty()) {
                detail::require_destructor_callbacks(
                    devices.all()[0],
                    "error callbacks with state; pass a pointer to one that outlives the context");
            }
            const auto kept = std::make_shared<Callback>(std::move(on_error));
            context created{devices, &*kept, properties};
            created.on_destroy([kept] {});
            *this = std::move(created);
        }
    }

    /// The context's devices.
    [[nodiscard]] std::vector<device> devices() const;

    /// Has the driver call `callback()` when it destroys the context. Needs OpenCL 3.0. The
    /// callback may run on any thread and must not use the context; exceptions from it are dropped.
    template <std::invocable Callback>
    void on_destroy(Callback callback) const {
        detail::require_destructor_callbacks(devices().at(0), "a context's destructor callbacks");
        detail::register_destructor_callback(std::move(callback), get(),
                                             detail::set_destructor_callback,
                                             "clSetContextDestructorCallback");
    }

private:
    template <class Callback>
    void create(detail::device_list devices, std::span<const cl_context_properties> properties,
                Callback* on_error) {
        // report_error restores the type.
        void* user_data = const_cast<void*>(reinterpret_cast<const void*>(on_error));
        reset(detail::create_context(devices.all(), properties,
                                     on_error != nullptr ? detail::report_error<Callback> : nullptr,
                                     user_data));
    }
};

namespace detail {

/// Throws unless `theirs`, the context of a `noun`, is `ours`. Drivers may crash on such a mix.
void require_context(cl_context ours, cl_context theirs, const char* call, const char* noun);

/// Throws unless `dev` is one of `devices`, those of a `noun`.
CLPP_DETAIL_COLD void require_member(const device& dev, const std::vector<device>& devices,
                                     const char* call, const char* noun);

} // namespace detail
} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/device/context.ipp>
#endif
