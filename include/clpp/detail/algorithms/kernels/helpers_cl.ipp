// The OpenCL C behind those steps of a recording that are no plain expression.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view prologue = R"(#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef CLPP_NO_INLINING
#define INLINE static
#else
#define INLINE static inline __attribute__((always_inline))
#endif
typedef uchar boolean;
)";

inline constexpr std::string_view halves = R"(
// A half is kept as its bits. Every device can convert those, also one that cannot compute with them.
INLINE float from_half(ushort bits) { return vload_half(0, (const half*)&bits); }
INLINE ushort float_to_half(float x) { ushort bits; vstore_half_rte(x, 0, (half*)&bits); return bits; }
)";

inline constexpr std::string_view double_to_half = R"(
INLINE ushort double_to_half(double x) { ushort bits; vstore_half_rte(x, 0, (half*)&bits); return bits; }
)";

/// `index_report` has the layout.
inline constexpr std::string_view report_index = R"(
// The first work-item to find an index outside its range leaves a report for the host.
INLINE void report_index(const job* j, ulong index, ulong size, uint is_offset, uint is_signed) {
    if (atomic_cmpxchg((volatile global uint*)j->report, 0, 4 * j->caller + 2 * is_offset + is_signed) == 0) {
        j->report[1] = index;
        j->report[2] = size;
    }
}
)";

inline constexpr std::string_view divide_by_reciprocal = R"(
// A division by a number that the host knows, which has turned it into a factor and two shifts.
INLINE uint divide_uint(uint x, uint factor, uint first, uint second) {
    const uint high = (uint)((ulong)x * factor >> 32);
    return (high + ((x - high) >> first)) >> second;
}
INLINE ulong divide_ulong(ulong x, ulong factor, ulong first, ulong second) {
    const ulong high = mul_hi(x, factor);
    return (high + ((x - high) >> first)) >> second;
}
)";

inline constexpr std::string_view philox = R"(
// Philox4x32-10 (Salmon and others, 2011), with the second word of its key and the last of its counter at 0.
INLINE uint4 philox(uint key, ulong counter, uint third) {
    uint a = (uint)counter, b = (uint)(counter >> 32), c = third, d = 0;
    _Pragma("unroll") for (uint turn = 0; turn < 10; ++turn) {
        const ulong of_a = (ulong)a * 0xD2511F53U, of_c = (ulong)c * 0xCD9E8D57U;
        a = (uint)(of_c >> 32) ^ b ^ (key + turn * 0x9E3779B9U);
        b = (uint)of_c;
        c = (uint)(of_a >> 32) ^ d ^ turn * 0xBB67AE85U;
        d = (uint)of_a;
    }
    return (uint4)(a, b, c, d);
}
)";

inline constexpr std::string_view wide_atomics = R"(
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
)";

inline constexpr std::string_view atomic_by_exchange = R"(
// For an operation that the device lacks: tries until no other work-item has come in between.
#define DEFINE_ATOMIC(name, type, bits, exchange, result)                        \
    INLINE type name(volatile global type* place, type value) {                  \
        bits expected, seen = *(volatile global bits*)place;                     \
        do {                                                                     \
            const type old = as_##type(expected = seen);                         \
            seen = exchange((volatile global bits*)place, expected, as_##bits(result)); \
        } while (seen != expected);                                              \
        return as_##type(seen);                                                  \
    }
)";

inline constexpr std::string_view atomic_add_float_in_ptx = R"(
// The instruction takes subnormal numbers for zero, which can change a sum only with a tiny `value`.
INLINE float atomic_add_float_in_ptx(volatile global float* place, float value) {
    if (fabs(value) < 0x1p-100F) return value == 0 ? *place : atomic_add_float(place, value);
    float old;
    asm volatile("atom.global.add.f32 %0, [%1], %2;" : "=f"(old) : "l"(place), "f"(value) : "memory");
    return old;
}
)";

inline constexpr std::string_view atomic_add_double_in_ptx = R"(
INLINE double atomic_add_double_in_ptx(volatile global double* place, double value) {
    double old;
    asm volatile("atom.global.add.f64 %0, [%1], %2;" : "=d"(old) : "l"(place), "d"(value) : "memory");
    return old;
}
)";

} // namespace clpp::detail::kernels
