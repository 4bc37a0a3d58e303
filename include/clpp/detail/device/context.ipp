#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/property_list.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::span<const device> device_list::all() const noexcept {
    return {first_, size_};
}

CLPP_DETAIL_BODY cl_context create_context(std::span<const device> devices,
                                           std::span<const cl_context_properties> extra,
                                           raw_error_callback on_error, void* user_data) {
    constexpr const char* call = "clCreateContext";
    require_own_process(call);
    const std::vector<cl_device_id> ids = raw_devices(devices, call);
    if (ids.empty()) {
        fail<argument_error>(CL_INVALID_VALUE, call, {"a context needs at least one device"});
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
    const auto platform_number = reinterpret_cast<cl_context_properties>(driver);
    const auto properties = close_properties<cl_context_properties>(
        extra, call, {CL_CONTEXT_PLATFORM, platform_number});
    cl_int status = CL_SUCCESS;
    cl_context created = clCreateContext(properties.data(), static_cast<cl_uint>(ids.size()),
                                         ids.data(), on_error, user_data, &status);
    check(status, call);
    return created;
}

CLPP_DETAIL_BODY void require_destructor_callbacks(const device& dev, std::string_view purpose) {
    if (dev.get_info<CL_DEVICE_PLATFORM>().opencl_version() < version{3, 0}) {
        fail_unsupported(dev, "clSetContextDestructorCallback", purpose);
    }
}

} // namespace clpp::detail

namespace clpp {

CLPP_DETAIL_BODY std::vector<device> context::devices() const {
    return get_info<CL_CONTEXT_DEVICES>();
}

} // namespace clpp

namespace clpp::detail {

CLPP_DETAIL_BODY void require_context(cl_context ours, cl_context theirs, const char* call,
                                      const char* noun) {
    if (ours != theirs) [[unlikely]] {
        fail<argument_error>(
            CL_INVALID_CONTEXT, call,
            {"the ", noun, " belongs to another context; objects work together only within one"});
    }
}

CLPP_DETAIL_BODY void require_member(const device& dev, const std::vector<device>& devices,
                                     const char* call, const char* noun) {
    // PoCL lists a sub-device's parent in its place (quirk::context_lists_parent_device), so
    // parents count too.
    for (device member = device::retain(raw(dev, call)); member;
         member = member.try_get_info<CL_DEVICE_PARENT_DEVICE>().value_or(device{})) {
        for (const device& candidate : devices) {
            if (candidate == member) {
                return;
            }
        }
    }
    fail<argument_error>(CL_INVALID_DEVICE, call,
                         {"the device \"", dev.get_info<CL_DEVICE_NAME>(), "\" is not among the ",
                          devices.size(), " of the ", noun});
}

} // namespace clpp::detail
