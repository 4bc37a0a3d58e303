/// @file
/// OpenCL's floating-point type of 16 bits.
#pragma once

#include <clpp/detail/base/language.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace clpp {
namespace detail {

/// The bits of the half that is nearest to `value`; at a tie, of the even one.
constexpr std::uint16_t round_to_half(double value) noexcept {
    constexpr std::uint64_t one = 1;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const int exponent = static_cast<int>((bits >> 52U) & 0x7FFU) - 1023;
    const std::uint64_t fraction = bits & ((one << 52U) - 1);
    std::uint64_t magnitude = 0;
    if (exponent == 1024 && fraction != 0) {
        magnitude = 0x7E00U | (fraction >> 42U);
    } else if (exponent > 15) {
        magnitude = 0x7C00U;
    } else if (exponent >= -25) {
        // Below 2^-14 a half has fewer digits. Above, the leading 1 adds to the exponent's field,
        // as does the carry of rounding up, which so reaches infinity too.
        const bool is_normal = exponent >= -14;
        const auto dropped = static_cast<unsigned>(is_normal ? 42 : 28 - exponent);
        const std::uint64_t digits = fraction | (one << 52U);
        const std::uint64_t is_odd = (digits >> dropped) & 1U;
        magnitude = (static_cast<std::uint64_t>(is_normal ? exponent + 14 : 0) << 10U) +
                    ((digits + (one << (dropped - 1)) - 1 + is_odd) >> dropped);
    }
    return static_cast<std::uint16_t>(((bits >> 48U) & 0x8000U) | magnitude);
}

constexpr float widen_half(std::uint32_t bits) noexcept {
    const std::uint32_t magnitude = bits & 0x7FFFU;
    const std::uint32_t new_bias = magnitude >= 0x7C00U ? 0x70000000U : 0x38000000U;
    const std::uint32_t wide =
        magnitude < 0x400U ? std::bit_cast<std::uint32_t>(static_cast<float>(magnitude) * 0x1p-24F)
                           : (magnitude << 13U) + new_bias;
    return std::bit_cast<float>(((bits & 0x8000U) << 16U) | wide);
}

} // namespace detail

/// A `half` of OpenCL C. Numbers convert to it, and it converts to `float`, in which arithmetic and
/// comparisons are done. (`cl_half` is an integer type, which holds the bits and converts nothing.)
///
/// @code{.cpp}
/// const clpp::buffer<clpp::half> weights{ctx, 100};
/// q.fill(weights, 1.5F);
/// const float first = q.read(weights)[0];
/// @endcode
class half {
public:
    /// Like a `float`, it is zero only if written as `half{}`.
    half() = default;

    /// The nearest half, and at a tie the even one. From 65520 on, that is infinity.
    /// An unsigned short is not converted unasked, as it may be a `cl_half`: see `from_bits`.
    template <class Number>
        requires std::is_arithmetic_v<Number> && (!std::is_same_v<Number, long double>)
    constexpr explicit(std::is_same_v<Number, std::uint16_t>) half(Number value) noexcept
        : bits_{detail::round_to_half(static_cast<double>(value))} {}

    /// The half that a `cl_half` stands for.
    [[nodiscard]] static constexpr half from_bits(std::uint16_t bits) noexcept {
        half made{};
        made.bits_ = bits;
        return made;
    }

    /// The `cl_half` that stands for it.
    [[nodiscard]] constexpr std::uint16_t bits() const noexcept { return bits_; }

    /// The same number: a `float` holds every half.
    constexpr operator float() const noexcept { // NOLINT(*-explicit-*)
        return detail::widen_half(bits_);
    }

    /// @name Arithmetic in place
    /// @{

    /// Computes in `float`, and rounds the result.
    constexpr half& operator+=(float other) noexcept { return *this = *this + other; }
    constexpr half& operator-=(float other) noexcept { return *this = *this - other; }
    constexpr half& operator*=(float other) noexcept { return *this = *this * other; }
    constexpr half& operator/=(float other) noexcept { return *this = *this / other; }
    /// @}

    /// @cond
    // These may be the bits of a `cl_half`, which `from_bits` turns into its value.
    void operator+=(std::same_as<std::uint16_t> auto) = delete;
    void operator-=(std::same_as<std::uint16_t> auto) = delete;
    void operator*=(std::same_as<std::uint16_t> auto) = delete;
    void operator/=(std::same_as<std::uint16_t> auto) = delete;
    /// @endcond

private:
    std::uint16_t bits_;
};

} // namespace clpp

// The limits of IEEE 754's binary16.
/// @cond
template <>
class std::numeric_limits<clpp::half> : public std::numeric_limits<float> {
    using half = clpp::half;

public:
    static constexpr int digits = 11;
    static constexpr int digits10 = 3;
    static constexpr int max_digits10 = 5;
    static constexpr int min_exponent = -13;
    static constexpr int min_exponent10 = -4;
    static constexpr int max_exponent = 16;
    static constexpr int max_exponent10 = 4;

    static constexpr half(min)() noexcept { return half::from_bits(0x0400); }
    static constexpr half(max)() noexcept { return half::from_bits(0x7BFF); }
    static constexpr half lowest() noexcept { return half::from_bits(0xFBFF); }
    static constexpr half epsilon() noexcept { return half::from_bits(0x1400); }
    static constexpr half round_error() noexcept { return half::from_bits(0x3800); }
    static constexpr half infinity() noexcept { return half::from_bits(0x7C00); }
    static constexpr half quiet_NaN() noexcept { return half::from_bits(0x7E00); }
    static constexpr half signaling_NaN() noexcept { return half::from_bits(0x7D00); }
    static constexpr half denorm_min() noexcept { return half::from_bits(0x0001); }
};
/// @endcond
