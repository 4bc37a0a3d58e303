// The source of the inputs' random bits, and of checksums.
#pragma once

#include "contender.hpp"

namespace bench {

/// The hash of SplitMix64.
constexpr u64 mix(u64 x) {
    x += 0x9E37'79B9'7F4A'7C15;
    x = (x ^ (x >> 30U)) * 0xBF58'476D'1CE4'E5B9;
    x = (x ^ (x >> 27U)) * 0x94D0'49BB'1331'11EB;
    return x ^ (x >> 31U);
}

} // namespace bench
