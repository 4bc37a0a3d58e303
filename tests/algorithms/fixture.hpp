// What the tests of the algorithms share.
#pragma once

#include "support/fixture.hpp"

#include <clpp/algorithms.hpp>
#include <clpp/detail/algorithms/device_profile.ipp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <utility>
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

/// Runs a test case with each set of kernels that the device can run, beginning with its own.
struct on_each_path : on_device {
    using profile = clpp::detail::device_profile;

    /// The device's profile, with tiles that work-groups share even if it is a CPU.
    [[nodiscard]] profile tiled(const clpp::detail::sub_group_facts& lanes,
                                bool waits = false) const {
        profile made = clpp::detail::profile_of(dev);
        made.is_serial = false;
        made.sub_groups = lanes;
        made.doubts_sub_groups = false; // Wrong ones must show, and not be replaced.
        made.groups_may_wait = waits;
        made.optimizes = made.optimizes && !bug::garbles_conditions_across_barriers.affects(dev);
        return made;
    }

    [[nodiscard]] std::vector<std::pair<std::string, profile>> paths() const {
        using clpp::detail::back_end;
        const profile own = clpp::detail::profile_of(dev);
        std::vector<std::pair<std::string, profile>> all{{"its own", own}};
        if (bug::reloads_after_barriers.affects(dev)) {
            return all;
        }
        const auto add = [&](const char* name, clpp::detail::sub_group_facts lanes, bool waits) {
            all.emplace_back(name, tiled(lanes, waits));
        };
        if (own.is_serial || own.sub_groups.source != back_end::emulated) {
            add("local memory", {}, false);
        } else if (!bug::ends_long_loops.affects(dev)) {
            all.emplace_back("serial", own).second.is_serial = true;
        }
        if (own.groups_may_wait) {
            add("no waiting", own.sub_groups, false);
        }
        // The threads of these drivers take work-groups in an order in which one may wait.
        if (driver_of(dev) == pocl3) {
            add("local memory, waiting", {}, true);
        }
        if (driver_of(dev) == intel) {
            // Between them, these have each operation and do without it.
            add("8 lanes", {back_end::khronos, 8, true, true, true}, true);
            add("16 lanes", {back_end::intel, 16, true, false, true}, false);
            add("32 lanes", {back_end::khronos, 32, false, true, true}, false);
            add("64 lanes", {back_end::khronos, 64, true, true, true}, false);
        }
        return all;
    }

    clpp::algorithms choose_path() {
        const auto all = paths();
        const auto& [name, chosen] = all.at(GENERATE_REF(range(std::size_t{0}, all.size())));
        UNSCOPED_INFO("the path: " << name);
        return clpp::detail::make_algorithms(q, chosen);
    }

    /// Around the sizes of all paths' tiles.
    [[nodiscard]] std::vector<std::size_t> sizes() const {
        if (bug::is_slow.affects(dev)) {
            return {0, 1, 33, 3839, 3841, 8193};
        }
        std::vector<std::size_t> all{0, 1, 2, 31, 33, 1025, 100'003};
        for (const std::size_t tile : {2816U, 3840U, 7936U, 8192U, 9216U, 11'776U}) {
            all.insert(all.end(), {tile - 1, tile, tile + 1});
        }
        if (driver_of(dev) == nvidia) {
            // The last tile completes a node of the tree of sums, or begins one.
            for (const std::size_t tile : {3840U, 7936U, 11'776U}) {
                all.insert(all.end(), {32 * tile, 33 * tile - 1});
            }
            all.insert(all.end(), {1024 * 7936 - 1, 1025 * 11'776 + 7});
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
