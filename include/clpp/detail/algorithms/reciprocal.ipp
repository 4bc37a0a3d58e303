// A division by a number that the host knows, as a multiplication. After "Division by Invariant
// Integers using Multiplication" (Granlund and Montgomery, 1994).
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace clpp::detail {

/// With `t = mul_hi(factor, x)`, the quotient is `(t + ((x - t) >> first_shift)) >> second_shift`.
struct reciprocal {
    std::uint64_t factor = 0;
    std::uint64_t first_shift = 0;
    std::uint64_t second_shift = 0;

    /// For unsigned integers of `bits` bits. For a divisor of 0, the quotient means nothing.
    constexpr reciprocal(std::uint64_t divisor, std::size_t bits) noexcept {
        divisor = (std::max)(divisor, std::uint64_t{1});
        const auto log = static_cast<std::uint64_t>(std::bit_width(divisor - 1));
        // The factor is 2^bits * (2^log - divisor) / divisor + 1. That product can need 128 bits,
        // so this is a long division.
        std::uint64_t rest = (log == 64 ? 0 : std::uint64_t{1} << log) - divisor;
        for (std::size_t bit = 0; bit < bits; ++bit) {
            const bool fits = rest >= divisor - rest;
            rest = fits ? rest - (divisor - rest) : 2 * rest;
            factor = (2 * factor) + (fits ? 1 : 0);
        }
        ++factor;
        first_shift = (std::min)(log, std::uint64_t{1});
        second_shift = log - first_shift;
    }
};

} // namespace clpp::detail
