// A random order that needs no table. A Feistel network permutes the numbers below a power of two,
// and is applied again until its result is an index. It works on at least 8 bits, because with
// fewer it would favour some orders.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

/// Defines the ORIGIN from which kernels::sort_helpers copies each element.
inline constexpr std::string_view shuffled_origin = R"(
// The finalizer of MurmurHash3, without its last step, which changes the lower half alone.
INLINE uint scramble(uint x) {
    x = (x ^ x >> 16) * 0x85EBCA6BU;
    return (x ^ x >> 13) * 0xC2B2AE35U;
}

INLINE uint shuffled(uint i, uint size, uint seed) {
    const uint bits = max(32 - clz(size - 1), 8U), low_bits = bits / 2;
    do {
        uint low = i & ((1U << low_bits) - 1), high = i >> low_bits;
        UNROLLED(turn, 4) {
            const uint key = scramble(scramble(seed) + turn);
            low ^= scramble(high + key) >> (32 - low_bits);
            high ^= scramble(low - key) >> (32 - (bits - low_bits));
        }
        i = high << low_bits | low;
    } while (i >= size);
    return i;
}
#define ORIGIN(i) shuffled(i, n, seed(&j))
)";

} // namespace clpp::detail::kernels
