/// @file
/// Version numbers as OpenCL reports them.
#pragma once

#include <clpp/detail/base/opencl.hpp>
#include <clpp/detail/base/text.hpp>

#include <compare>
#include <string>
#include <string_view>

namespace clpp {

/// A version of OpenCL, of a language or of an extension. Compare it as `v >= version{2, 1}`.
struct version {
    unsigned major = 0; ///< The first number.
    unsigned minor = 0; ///< The second number.
    unsigned patch = 0; ///< The third number.

    /// Orders versions by age.
    friend constexpr auto operator<=>(const version&, const version&) = default;
};

/// An extension, feature, language or built-in kernel with its version.
struct name_version {
    std::string name;      ///< Such as "cl_khr_fp64".
    clpp::version version; ///< The revision that the driver implements.

    /// Orders by name, then by version.
    friend auto operator<=>(const name_version&, const name_version&) = default;
};

/// The version as "major.minor.patch".
[[nodiscard]] std::string to_string(const version& number);

namespace detail {

/// Unpacks a `cl_version`: 10, 10 and 12 bits.
constexpr version unpack_version(cl_uint packed) noexcept {
    return {packed >> 22U, (packed >> 12U) & 0x3FFU, packed & 0xFFFU};
}

/// The number in a text such as "OpenCL 3.0 (build 7)" or "OpenCL C 1.2", or 0.0 if there is none.
version parse_version(std::string_view text) noexcept;

} // namespace detail
} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/version.ipp>
#endif
