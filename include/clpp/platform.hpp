/// @file
/// Platforms, and the discovery of devices.
#pragma once

#include <clpp/detail/base/error_codes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/device.hpp>
#include <clpp/version.hpp>

#include <string_view>
#include <utility>
#include <vector>

namespace clpp {

/// An installed OpenCL driver.
class platform : public detail::object<platform, cl_platform_id, platform_info> {
public:
    /// An empty handle.
    platform() = default;

    /// The platform's devices of this type; empty if it has none.
    [[nodiscard]] std::vector<device> devices(cl_device_type type = CL_DEVICE_TYPE_ALL) const {
        cl_platform_id id = detail::raw(*this, "clGetDeviceIDs");
        return detail::enumerate<device>("clGetDeviceIDs", CL_DEVICE_NOT_FOUND,
                                         [&](cl_uint size, cl_device_id* ids, cl_uint* found) {
                                             return clGetDeviceIDs(id, type, size, ids, found);
                                         });
    }

    /// The version of OpenCL that the platform implements.
    [[nodiscard]] version opencl_version() const {
        return detail::parse_version(get_info<CL_PLATFORM_VERSION>());
    }

    /// Whether the platform has the extension of exactly this name.
    [[nodiscard]] bool has_extension(std::string_view name) const {
        return detail::has_word(get_info<CL_PLATFORM_EXTENSIONS>(), name);
    }

    /// Lets the driver free its compiler's memory. A later build loads the compiler again.
    void unload_compiler() const {
        constexpr const char* call = "clUnloadPlatformCompiler";
        check(clUnloadPlatformCompiler(detail::raw(*this, call)), call);
    }
};

/// Every installed platform; empty if there is no driver.
[[nodiscard]] inline std::vector<platform> platforms() {
    return detail::enumerate<platform>("clGetPlatformIDs", detail::platform_not_found,
                                       clGetPlatformIDs);
}

/// The devices of this type on all platforms; empty if there is none.
[[nodiscard]] inline std::vector<device> devices(cl_device_type type = CL_DEVICE_TYPE_ALL) {
    std::vector<device> all;
    for (const platform& driver : platforms()) {
        for (device& dev : driver.devices(type)) {
            all.push_back(std::move(dev));
        }
    }
    return all;
}

} // namespace clpp
