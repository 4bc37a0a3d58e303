// Whether a device has an optional feature. Asked before each newer call, as drivers without the
// feature may hang, exit or crash on it. The version comes first: 1.2 does not know the queries.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/device.hpp>

#include <string_view>

namespace clpp::detail {

template <unsigned Major, unsigned Minor>
bool has_version(const device& dev) {
    return dev.opencl_version() >= version{Major, Minor};
}

inline bool has_images(const device& dev) { return dev.get_info<CL_DEVICE_IMAGE_SUPPORT>(); }

/// Whether the device has shared virtual memory with these bits of CL_DEVICE_SVM_CAPABILITIES.
template <cl_bitfield Capabilities = 1>
bool has_svm(const device& dev) {
    return has_version<2, 0>(dev) &&
           (dev.get_info<device_info::svm_capabilities>() & Capabilities) == Capabilities;
}

/// Throws `unsupported_error` unless some device of the context `has` the `feature`.
CLPP_DETAIL_COLD inline void require_feature(const context& ctx, bool (*has)(const device&),
                                             const char* call, std::string_view feature) {
    raw(ctx, call);
    const auto devices = ctx.devices();
    for (const device& dev : devices) {
        if (has(dev)) {
            return;
        }
    }
    fail_unsupported(devices.at(0), call, feature);
}

/// A function of the driver of `platform`, or NULL.
template <class Function>
Function* find_function(cl_platform_id platform, const char* name) noexcept {
    // NOLINTNEXTLINE(*-reinterpret-cast)
    return reinterpret_cast<Function*>(clGetExtensionFunctionAddressForPlatform(platform, name));
}

} // namespace clpp::detail
