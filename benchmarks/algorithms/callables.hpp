// These are generic, so that the host, CUDA and clpp all run the same formulas.
#pragma once

#ifdef __CUDACC__
#define BENCH_ANYWHERE __host__ __device__
#else
#define BENCH_ANYWHERE
#endif

namespace bench {

struct triple {
    template <class T>
    BENCH_ANYWHERE auto operator()(T x) const {
        return (x * 3U) + 1U;
    }
};

struct is_odd {
    template <class T>
    BENCH_ANYWHERE auto operator()(T x) const {
        return (x & 1U) == 1U;
    }
};

/// A word holds a numerator above an odd denominator. Each side of the comparison depends on both
/// words, so no library can turn it into a sort by digits.
struct is_smaller_fraction {
    template <class A, class B>
    BENCH_ANYWHERE auto operator()(A a, B b) const {
        return (a >> 16U) * ((b & 0xFFFFU) | 1U) < (b >> 16U) * ((a & 0xFFFFU) | 1U);
    }
};

/// The filter has the form of the sixth query of TPC-H.
struct is_wanted {
    template <class Day, class Discount, class Quantity>
    BENCH_ANYWHERE auto operator()(Day day, Discount discount, Quantity quantity) const {
        return day >= 365U && day < 730U && discount >= 5U && discount <= 7U && quantity < 24U;
    }
};

/// Hashes an index to a point of a square, and tells whether that lies in the quarter circle.
struct is_hit {
    template <class T>
    BENCH_ANYWHERE auto operator()(T i) const {
        const auto x = (i * 2654435761U) >> 17U;
        const auto y = ((i ^ (i >> 15U)) * 2246822519U) >> 17U;
        return (x * x) + (y * y) < (1U << 30U);
    }
};

} // namespace bench
