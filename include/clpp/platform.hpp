/// @file
/// Platforms, and the discovery of devices.
#pragma once

#include <clpp/detail/info/object.hpp>
#include <clpp/device.hpp>
#include <clpp/version.hpp>

#include <string_view>
#include <vector>

namespace clpp {

/// An installed OpenCL driver.
class platform : public detail::object<platform, cl_platform_id, platform_info> {
public:
    /// An empty handle.
    platform() = default;

    /// The platform's devices of this type; empty if it has none.
    [[nodiscard]] std::vector<device> devices(cl_device_type type = CL_DEVICE_TYPE_ALL) const;

    /// The version of OpenCL that the platform implements.
    [[nodiscard]] version opencl_version() const;

    /// Whether the platform has the extension of exactly this name.
    [[nodiscard]] bool has_extension(std::string_view name) const;

    /// Lets the driver free its compiler's memory. A later build loads the compiler again.
    void unload_compiler() const;
};

/// Every installed platform; empty if there is no driver.
[[nodiscard]] std::vector<platform> platforms();

/// The devices of this type on all platforms; empty if there is none.
[[nodiscard]] std::vector<device> devices(cl_device_type type = CL_DEVICE_TYPE_ALL);

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/device/platform.ipp>
#endif
