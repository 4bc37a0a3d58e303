// What the tests of the algorithms share.
#pragma once

#include "support/fixture.hpp"

#include <clpp/algorithms.hpp>
#include <clpp/detail/algorithms/tiling.ipp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

namespace views = clpp::views;

namespace test {

/// Composed, these are associative, but neither commutative nor with an identity that clpp could
/// guess.
struct affine {
    cl_uint scale;
    cl_uint shift;

    friend bool operator==(const affine&, const affine&) = default;
};

} // namespace test

template <>
inline constexpr std::string_view clpp::type_name<test::affine> = "affine";
template <>
inline constexpr std::string_view clpp::type_definition<test::affine> =
    "typedef struct { uint scale, shift; } affine;";

namespace test {

constexpr affine compose(affine a, affine b) {
    return {a.scale * b.scale, (a.shift * b.scale) + b.shift};
}

inline clpp::function<affine(affine, affine)> composition() {
    // The name is one that the kernels have too.
    return {"combine", "affine combine(affine a, affine b) { a.scale *= b.scale; a.shift = a.shift "
                       "* b.scale + b.shift; return a; }"};
}

template <class T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the signs of zeros and NaNs count.
    return a.size() == b.size() &&
           (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

/// Runs a test case twice: on the device's own path, and on another that it can take.
struct on_each_path : on_device {
    static clpp::detail::device_profile profile_for(const clpp::device& dev, bool is_own) {
        using clpp::detail::algorithm_path;
        clpp::detail::device_profile profile = clpp::detail::profile_of(dev);
        if (!is_own) {
            profile.path = profile.path == algorithm_path::portable ? algorithm_path::serial
                                                                    : algorithm_path::portable;
        }
        return profile;
    }

    clpp::algorithms choose_path() {
        // With the first bug only the portable path can work, and with the second only the serial.
        const bool has_one_path =
            bug::ends_long_loops.affects(dev) || bug::reloads_after_barriers.affects(dev);
        const bool is_own = GENERATE_REF(range(0, has_one_path ? 1 : 2)) == 0;
        UNSCOPED_INFO("on the device's own path: " << is_own);
        return clpp::detail::make_algorithms(q, profile_for(dev, is_own));
    }

    /// Around the sizes of all paths' tiles.
    [[nodiscard]] std::vector<std::size_t> sizes() const {
        if (bug::is_slow.affects(dev)) {
            return {0, 1, 33, 3839, 3841, 8193};
        }
        std::vector<std::size_t> all{0, 1, 2, 31, 33, 1025, 100'003};
        for (const std::size_t tile : {3840U, 5888U, 8192U, 9216U, 11'776U}) {
            all.insert(all.end(), {tile - 1, tile, tile + 1});
        }
        if (driver_of(dev) == nvidia) {
            // The last tile completes a node of the tree of sums, or begins one.
            for (const std::size_t tile : {5888U, 8192U, 11'776U}) {
                all.insert(all.end(), {32 * tile, 33 * tile - 1});
            }
            all.insert(all.end(), {1024 * 8192 - 1, 1025 * 11'776 + 7});
        }
        return all;
    }

    template <class T>
    std::vector<T> random(std::size_t size, cl_ulong below = 0) {
        std::vector<T> values(size);
        for (T& value : values) {
            value = static_cast<T>(below == 0 ? generator() : generator() % below);
        }
        return values;
    }

    std::vector<affine> random_affines(std::size_t size) {
        std::vector<affine> values(size);
        for (affine& value : values) {
            value = {static_cast<cl_uint>(generator()) | 1U, static_cast<cl_uint>(generator())};
        }
        return values;
    }

    /// The values at an odd offset, in a buffer that ends with them, so that Oclgrind sees an
    /// overrun.
    template <class T>
    clpp::buffer_part<T> upload(const std::vector<T>& values) const {
        std::vector<T> padded(3);
        padded.insert(padded.end(), values.begin(), values.end());
        return clpp::make_buffer(ctx, padded).part(3, values.size());
    }

    template <class T>
    [[nodiscard]] clpp::buffer_part<T> room(std::size_t size) const {
        return upload(std::vector<T>(size));
    }

    /// The elements of a view.
    template <class View>
    auto read(const clpp::algorithms& alg, const View& elements) const {
        return q.read(alg.to_buffer(elements));
    }

    std::mt19937_64 generator{42};
};

} // namespace test

/// Catch2 would print every element of a mismatch.
#define CHECK_SAME(a, b) CHECK(test::same_bytes(a, b))
