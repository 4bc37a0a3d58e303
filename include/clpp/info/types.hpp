/// @file
/// The types that queries return, besides standard ones.
#pragma once

#include <clpp/detail/opencl.hpp>
#include <clpp/version.hpp>

#include <array>
#include <cstddef>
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

// A macro's argument cannot hold a comma, so the table spells these types by name.
namespace detail {
using sizes3 = std::array<std::size_t, 3>;
using uuid = std::array<cl_uchar, 16>;
using luid = std::array<cl_uchar, 8>;
using binaries = std::vector<std::vector<std::byte>>;
} // namespace detail

} // namespace clpp
