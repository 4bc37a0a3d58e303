// How well host memory is aligned for a kernel.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clpp::detail {

/// The alignment of `long16`, which no type of OpenCL C exceeds. Drivers allocate at least so.
inline constexpr std::size_t fully_aligned = 128;

/// The largest power of two, up to `fully_aligned`, that divides the address.
inline std::size_t alignment_of(const void* address) noexcept {
    const auto bits = reinterpret_cast<std::uintptr_t>(address) | fully_aligned;
    return bits & (~bits + 1);
}

} // namespace clpp::detail
