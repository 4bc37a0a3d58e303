#pragma once

#include <clpp/detail/device/enumerate.ipp>
#include <clpp/device.hpp>

#include <algorithm>
#include <array>

namespace clpp {

CLPP_DETAIL_BODY version device::opencl_version() const {
    return detail::parse_version(get_info<CL_DEVICE_VERSION>());
}

CLPP_DETAIL_BODY bool device::has_extension(std::string_view name) const {
    return detail::has_word(get_info<CL_DEVICE_EXTENSIONS>(), name);
}

CLPP_DETAIL_BODY std::optional<cl_ulong> device::free_memory() const {
    if (!has_extension("cl_amd_device_attribute_query")) {
        return std::nullopt;
    }
    const auto kibibytes = try_get_info<device_info::global_free_memory_amd>();
    return kibibytes ? std::optional{cl_ulong{kibibytes->front()} * 1024} : std::nullopt;
}

} // namespace clpp

namespace clpp::detail {

CLPP_DETAIL_BODY void fail_unsupported(const device& dev, const char* call,
                                       std::string_view feature) {
    fail<unsupported_error>(CL_INVALID_OPERATION, call,
                            {"the device \"", dev.get_info<CL_DEVICE_NAME>(), "\" (",
                             dev.get_info<CL_DEVICE_VERSION>(), ") does not support ", feature});
}

CLPP_DETAIL_BODY std::vector<cl_device_id> raw_devices(std::span<const device> devices,
                                                       const char* call) {
    std::vector<cl_device_id> ids(devices.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        ids[i] = raw(devices[i], call);
    }
    return ids;
}

inline constexpr const char* partition_call = "clCreateSubDevices";

// This is checked before the call, on which rusticl would crash
// (quirk::missing_features_are_fatal).
inline void require_partition(const device& parent, cl_device_partition_property scheme,
                              const char* feature) {
    const auto schemes = parent.get_info<CL_DEVICE_PARTITION_PROPERTIES>();
    if (std::find(schemes.begin(), schemes.end(), scheme) == schemes.end()) {
        fail_unsupported(parent, partition_call, feature);
    }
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

CLPP_DETAIL_BODY void require_timers(const device& dev, const char* call) {
    if (dev.opencl_version() < version{2, 1} ||
        query<platform_info, platform_info::host_timer_resolution>(
            getter_of(query_raw<cl_platform_id>(dev.get(), device_info::platform))) == 0) {
        fail_unsupported(dev, call, "device and host timers");
    }
}

} // namespace clpp::detail

namespace clpp {

CLPP_DETAIL_BODY std::vector<device> device::partition_equally(detail::count compute_units) const {
    detail::require_partition(*this, CL_DEVICE_PARTITION_EQUALLY, "equal sub-devices");
    detail::require_units(*this, compute_units, compute_units);
    const std::array<cl_device_partition_property, 3> how{
        CL_DEVICE_PARTITION_EQUALLY, static_cast<cl_device_partition_property>(compute_units), 0};
    return detail::partition(*this, how.data());
}

CLPP_DETAIL_BODY std::vector<device>
device::partition_by_counts(std::span<const cl_uint> compute_units) const {
    detail::require_partition(*this, CL_DEVICE_PARTITION_BY_COUNTS, "sub-devices by counts");
    // Two zeros stay at the end: one closes the counts, and one the properties.
    std::vector<cl_device_partition_property> how(compute_units.size() + 3);
    how[0] = CL_DEVICE_PARTITION_BY_COUNTS;
    std::size_t smallest = compute_units.empty() ? 0 : compute_units[0];
    std::size_t total = 0;
    for (std::size_t i = 0; i < compute_units.size(); ++i) {
        how[i + 1] = static_cast<cl_device_partition_property>(compute_units[i]);
        smallest = (std::min<std::size_t>)(smallest, compute_units[i]);
        total += compute_units[i];
    }
    detail::require_units(*this, smallest, total);
    return detail::partition(*this, how.data());
}

CLPP_DETAIL_BODY std::vector<device>
device::partition_by_counts(std::initializer_list<cl_uint> compute_units) const {
    return partition_by_counts(
        std::span<const cl_uint>{compute_units.begin(), compute_units.size()});
}

CLPP_DETAIL_BODY std::vector<device>
device::partition_by_affinity(cl_device_affinity_domain domain) const {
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
