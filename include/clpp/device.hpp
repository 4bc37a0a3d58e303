/// @file
/// Devices and sub-devices.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/info/object.hpp>
#include <clpp/error.hpp>
#include <clpp/version.hpp>

#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace clpp {

/// One moment on two clocks.
struct clock_readings {
    std::chrono::nanoseconds device; ///< On the clock of `event::times`.
    std::chrono::nanoseconds host;   ///< On the clock of `device::host_time`.
};

/// A GPU, CPU or accelerator, or a part of one. `default_device()` and `devices()` find them.
class device : public detail::object<device, cl_device_id, device_info> {
public:
    /// An empty handle.
    device() = default;

    /// The version of OpenCL that the device implements. 3.0 implies no optional feature of 2.x.
    [[nodiscard]] version opencl_version() const;

    /// Whether the device has the extension of exactly this name.
    [[nodiscard]] bool has_extension(std::string_view name) const;

    /// The bytes of global memory that are free now, where a vendor's query tells. So far, that is
    /// cl_amd_device_attribute_query alone.
    [[nodiscard]] std::optional<cl_ulong> free_memory() const;

    /// The device's clock and the host's, read together. Needs OpenCL 2.1 and a host timer.
    [[nodiscard]] clock_readings clocks() const;

    /// The host's clock alone, which is quicker to read.
    [[nodiscard]] std::chrono::nanoseconds host_time() const;

    /// As many sub-devices as fit, of `compute_units` each.
    [[nodiscard]] std::vector<device> partition_equally(detail::count compute_units) const;

    /// One sub-device for each of these numbers of compute units.
    [[nodiscard]] std::vector<device>
    partition_by_counts(std::span<const cl_uint> compute_units) const;

    /// The same, for a braced list.
    [[nodiscard]] std::vector<device>
    partition_by_counts(std::initializer_list<cl_uint> compute_units) const;

    /// One sub-device for each NUMA node or shared cache: a CL_DEVICE_AFFINITY_DOMAIN constant.
    [[nodiscard]] std::vector<device> partition_by_affinity(
        cl_device_affinity_domain domain = CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE) const;
};

namespace detail {

/// Throws `unsupported_error` for a `feature` that `dev` lacks.
[[noreturn]] CLPP_DETAIL_COLD void fail_unsupported(const device& dev, const char* call,
                                                    std::string_view feature);

/// The raw handles of `devices`, none of which may be empty.
CLPP_DETAIL_COLD std::vector<cl_device_id> raw_devices(std::span<const device> devices,
                                                       const char* call);

/// Throws `unsupported_error` unless the device and its platform have the timers of OpenCL 2.1.
void require_timers(const device& dev, const char* call);

constexpr std::chrono::nanoseconds as_nanoseconds(cl_ulong ticks) noexcept {
    return std::chrono::nanoseconds{static_cast<std::chrono::nanoseconds::rep>(ticks)};
}

} // namespace detail

inline clock_readings device::clocks() const {
    using namespace detail; // For newer_calls.hpp.
    constexpr const char* call = "clGetDeviceAndHostTimer";
    require_timers(*this, call);
    cl_ulong on_device = 0;
    cl_ulong on_host = 0;
    check(clGetDeviceAndHostTimer(get(), &on_device, &on_host), call);
    return {as_nanoseconds(on_device), as_nanoseconds(on_host)};
}

inline std::chrono::nanoseconds device::host_time() const {
    using namespace detail; // For newer_calls.hpp.
    require_timers(*this, "clGetHostTimer");
    cl_ulong on_host = 0;
    check(clGetHostTimer(get(), &on_host), "clGetHostTimer");
    return as_nanoseconds(on_host);
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/device/device.ipp>
#endif
