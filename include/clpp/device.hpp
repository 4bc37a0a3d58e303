/// @file
/// Devices and sub-devices.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/duration.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/detail/quirks.hpp>
#include <clpp/error.hpp>
#include <clpp/version.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>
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
    [[nodiscard]] version opencl_version() const {
        return detail::parse_version(get_info<CL_DEVICE_VERSION>());
    }

    /// Whether the device has the extension of exactly this name.
    [[nodiscard]] bool has_extension(std::string_view name) const {
        return detail::has_word(get_info<CL_DEVICE_EXTENSIONS>(), name);
    }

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
    partition_by_counts(std::initializer_list<cl_uint> compute_units) const {
        return partition_by_counts(
            std::span<const cl_uint>{compute_units.begin(), compute_units.size()});
    }

    /// One sub-device for each NUMA node or shared cache: a CL_DEVICE_AFFINITY_DOMAIN constant.
    [[nodiscard]] std::vector<device> partition_by_affinity(
        cl_device_affinity_domain domain = CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE) const;
};

namespace detail {

/// Throws `unsupported_error` for a `feature` that `dev` lacks.
[[noreturn]] CLPP_DETAIL_COLD inline void fail_unsupported(const device& dev, const char* call,
                                                           std::string_view feature) {
    fail<unsupported_error>(CL_INVALID_OPERATION, call,
                            {"the device \"", dev.get_info<CL_DEVICE_NAME>(), "\" (",
                             dev.get_info<CL_DEVICE_VERSION>(), ") does not support ", feature});
}

/// The raw handles of `devices`, none of which may be empty.
CLPP_DETAIL_COLD inline std::vector<cl_device_id> raw_devices(std::span<const device> devices,
                                                              const char* call) {
    std::vector<cl_device_id> ids(devices.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        ids[i] = raw(devices[i], call);
    }
    return ids;
}

/// Adopts the handles that `list(capacity, handles, count_ret)` hands out, in the manner of
/// clGetDeviceIDs. The status `none` stands for an empty list.
template <any_handle Handle, class List>
CLPP_DETAIL_COLD std::vector<Handle> enumerate(const char* call, cl_int none, const List& list) {
    using raw_type = typename Handle::raw_type;
    cl_uint size = 0;
    const cl_int status = list(0, nullptr, &size);
    if (status != none) {
        check(status, call);
    }
    if (status != CL_SUCCESS || size == 0) {
        return {};
    }
    require_believable(size * sizeof(void*));
    // Both are allocated first: nothing may throw between the call and the adoption.
    std::vector<raw_type> ids(size);
    std::vector<Handle> handles(size);
    check(list(size, ids.data(), &size), call);
    for (std::size_t i = 0; i < handles.size(); ++i) {
        handles[i] = Handle::adopt(ids[i]);
    }
    while (handles.size() > size) {
        handles.pop_back();
    }
    return handles;
}

inline constexpr const char* partition_call = "clCreateSubDevices";

// Asked first, because rusticl crashes on a scheme that it does not have.
inline void require_partition(const device& parent, cl_device_partition_property scheme,
                              const char* feature) {
    for (const auto supported : parent.get_info<CL_DEVICE_PARTITION_PROPERTIES>()) {
        if (supported == scheme) {
            return;
        }
    }
    fail_unsupported(parent, partition_call, feature);
}

inline void require_units(const device& parent, std::size_t smallest, std::size_t total) {
    const cl_uint available = parent.get_info<CL_DEVICE_MAX_COMPUTE_UNITS>();
    if (smallest == 0 || total > available) {
        fail<argument_error>(CL_INVALID_DEVICE_PARTITION_COUNT, partition_call,
                             {"asked for ", total, " of the device's ", available,
                              " compute units; each sub-device needs at least one"});
    }
}

inline std::vector<device> partition(const device& parent,
                                     const cl_device_partition_property* how) {
    return enumerate<device>(partition_call, CL_SUCCESS,
                             [&](cl_uint size, cl_device_id* ids, cl_uint* found) {
                                 return clCreateSubDevices(parent.get(), how, size, ids, found);
                             });
}

inline void require_timers(const device& dev, const char* call) {
    if (dev.opencl_version() < version{2, 1} ||
        query<platform_info, platform_info::host_timer_resolution>(
            getter_of(query_raw<cl_platform_id>(dev.get(), device_info::platform))) == 0) {
        fail_unsupported(dev, call, "device and host timers");
    }
}

constexpr std::chrono::nanoseconds as_nanoseconds(cl_ulong ticks) noexcept {
    return std::chrono::nanoseconds{static_cast<std::chrono::nanoseconds::rep>(ticks)};
}

} // namespace detail

inline clock_readings device::clocks() const {
    using namespace detail; // The call is declared there if the target version hides it.
    constexpr const char* call = "clGetDeviceAndHostTimer";
    require_timers(*this, call);
    cl_ulong on_device = 0;
    cl_ulong on_host = 0;
    check(clGetDeviceAndHostTimer(get(), &on_device, &on_host), call);
    return {as_nanoseconds(on_device), as_nanoseconds(on_host)};
}

inline std::chrono::nanoseconds device::host_time() const {
    using namespace detail;
    require_timers(*this, "clGetHostTimer");
    cl_ulong on_host = 0;
    check(clGetHostTimer(get(), &on_host), "clGetHostTimer");
    return as_nanoseconds(on_host);
}

inline std::vector<device> device::partition_equally(detail::count compute_units) const {
    detail::require_partition(*this, CL_DEVICE_PARTITION_EQUALLY, "equal sub-devices");
    detail::require_units(*this, compute_units, compute_units);
    const std::array<cl_device_partition_property, 3> how{
        CL_DEVICE_PARTITION_EQUALLY, static_cast<cl_device_partition_property>(compute_units), 0};
    return detail::partition(*this, how.data());
}

inline std::vector<device>
device::partition_by_counts(std::span<const cl_uint> compute_units) const {
    detail::require_partition(*this, CL_DEVICE_PARTITION_BY_COUNTS, "sub-devices by counts");
    // Two zeros stay at the end: one closes the counts, and one the properties.
    std::vector<cl_device_partition_property> how(compute_units.size() + 3);
    how[0] = CL_DEVICE_PARTITION_BY_COUNTS;
    std::size_t smallest = compute_units.empty() ? 0 : compute_units[0];
    std::size_t total = 0;
    for (std::size_t i = 0; i < compute_units.size(); ++i) {
        how[i + 1] = static_cast<cl_device_partition_property>(compute_units[i]);
        smallest = compute_units[i] < smallest ? compute_units[i] : smallest;
        total += compute_units[i];
    }
    detail::require_units(*this, smallest, total);
    return detail::partition(*this, how.data());
}

inline std::vector<device> device::partition_by_affinity(cl_device_affinity_domain domain) const {
    detail::require_partition(*this, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                              "sub-devices by affinity");
    if ((get_info<CL_DEVICE_PARTITION_AFFINITY_DOMAIN>() & domain) == 0) {
        detail::fail_unsupported(*this, detail::partition_call, "this affinity domain");
    }
    const std::array<cl_device_partition_property, 3> how{
        CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, static_cast<cl_device_partition_property>(domain),
        0};
    return detail::partition(*this, how.data());
}

} // namespace clpp
