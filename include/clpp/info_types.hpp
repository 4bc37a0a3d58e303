/// @file
/// The types that queries return, besides standard ones.
#pragma once

#include <clpp/detail/base/count.hpp>
#include <clpp/detail/base/opencl.hpp>
#include <clpp/version.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace clpp {

class platform;
class device;
class context;
class queue;
class memory;
class program;

/// Which kinds of integer dot product a device accelerates. Each member is CL_TRUE or CL_FALSE.
struct dot_product_acceleration {
    cl_bool signed_accelerated;                                   ///< Signed operands.
    cl_bool unsigned_accelerated;                                 ///< Unsigned operands.
    cl_bool mixed_signedness_accelerated;                         ///< One of each.
    cl_bool accumulating_saturating_signed_accelerated;           ///< Signed, saturating.
    cl_bool accumulating_saturating_unsigned_accelerated;         ///< Unsigned, saturating.
    cl_bool accumulating_saturating_mixed_signedness_accelerated; ///< One of each, saturating.

    /// Compares every member.
    friend bool operator==(const dot_product_acceleration&,
                           const dot_product_acceleration&) = default;
};

/// Where a device sits on the PCI bus.
struct pci_bus_info {
    cl_uint domain;   ///< The PCI domain.
    cl_uint bus;      ///< The bus in that domain.
    cl_uint device;   ///< The device on that bus.
    cl_uint function; ///< The function of that device.

    /// Compares every member.
    friend bool operator==(const pci_bus_info&, const pci_bus_info&) = default;
};

/// How an AMD device is attached.
struct topology_amd {
    cl_uint type;     ///< 1 for PCIe, the only type for which the other members mean anything.
    cl_uint bus;      ///< The PCI bus.
    cl_uint device;   ///< The device on that bus.
    cl_uint function; ///< The function of that device.

    /// Compares every member.
    friend bool operator==(const topology_amd&, const topology_amd&) = default;
};

/// A family of an Intel device's queues.
struct queue_family_intel {
    cl_command_queue_properties properties; ///< The properties that its queues can have.
    cl_bitfield capabilities;               ///< CL_QUEUE_CAPABILITY flags; 0 for all of them.
    cl_uint count;                          ///< The number of its queues.
    std::string name;                       ///< The driver's name for it.

    /// Compares every member.
    friend bool operator==(const queue_family_intel&, const queue_family_intel&) = default;
};

/// Memory that a kernel uses on an Intel device.
struct kernel_allocation_intel {
    void* base;       ///< Its address.
    std::size_t size; ///< Its size in bytes.
    cl_uint type;     ///< Its kind of unified shared memory, such as CL_MEM_TYPE_DEVICE_INTEL.
    cl_int arg_index; ///< The argument that it belongs to, or -1 for the driver's own memory.

    /// Compares every member.
    friend bool operator==(const kernel_allocation_intel&,
                           const kernel_allocation_intel&) = default;
};

// A macro's argument cannot hold a comma, so the table spells these types by name.
namespace detail {
using sizes2 = std::array<std::size_t, 2>;
using uuid = std::array<cl_uchar, 16>;
using luid = std::array<cl_uchar, 8>;
using binaries = std::vector<std::vector<std::byte>>;
} // namespace detail

} // namespace clpp
