// What vectors are made of, and how clpp's correspond to those of the C API.
#pragma once

#include <clpp/detail/base/opencl.hpp>
#include <clpp/half.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace clpp::detail {

/// A number that OpenCL C has too.
template <class T>
concept scalar = std::same_as<T, half> || std::same_as<T, float> || std::same_as<T, double> ||
                 (std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8);

constexpr bool is_vector_width(std::size_t lanes) noexcept {
    return lanes == 2 || lanes == 3 || lanes == 4 || lanes == 8 || lanes == 16;
}

/// A vector of three takes the room of four.
constexpr std::size_t room_for(std::size_t lanes) noexcept { return lanes == 3 ? 4 : lanes; }

/// As in OpenCL C, a fraction is not dropped unasked. And an unsigned short is not taken for the
/// value of a half, as it may be a `cl_half`, which holds the bits.
template <class From, class T>
concept converts_to_lane =
    scalar<From> && (std::integral<From> || !std::integral<T>) && std::is_convertible_v<From, T>;

template <class T, std::size_t N>
struct named_lanes {
    T x, y, z, w;
    T further_lanes[N - 4]; // NOLINT(*-avoid-c-arrays)
};

template <class T>
struct named_lanes<T, 2> {
    T x, y;
};

template <class T>
struct named_lanes<T, 3> {
    T x, y, z;
};

template <class T>
struct named_lanes<T, 4> {
    T x, y, z, w;
};

template <std::size_t N, class Lanes>
constexpr auto& lane_at(Lanes& lanes, std::size_t index) noexcept {
    if constexpr (N > 4) {
        if (index >= 4) {
            return lanes.further_lanes[index - 4];
        }
    }
    if constexpr (N > 3) {
        if (index == 3) {
            return lanes.w;
        }
    }
    if constexpr (N > 2) {
        if (index == 2) {
            return lanes.z;
        }
    }
    return index == 1 ? lanes.y : lanes.x;
}

/// The signed integer of the size of `T`: the lane of a comparison's result.
template <class T>
using mask_lane =
    std::conditional_t<sizeof(T) <= 2,
                       std::conditional_t<sizeof(T) == 1, std::int8_t, std::int16_t>,
                       std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>>;

/// `cl_float4` and its kin: a union around an array `s` of numbers.
template <class T>
concept opencl_vector =
    std::is_union_v<T> && std::is_array_v<decltype(T::s)> &&
    std::is_arithmetic_v<std::remove_extent_t<decltype(T::s)>> && sizeof(T) == sizeof(T::s);

/// `cl_half4` has the lanes of `cl_ushort4`, and not all headers declare it. So it is known by
/// being the other one.
template <class T>
concept opencl_half_vector =
    opencl_vector<T> && std::same_as<std::remove_extent_t<decltype(T::s)>, std::uint16_t> &&
    !std::same_as<T, cl_ushort2> && !std::same_as<T, cl_ushort4> && !std::same_as<T, cl_ushort8> &&
    !std::same_as<T, cl_ushort16>;

template <opencl_vector V>
using lane_of =
    std::conditional_t<opencl_half_vector<V>, half, std::remove_extent_t<decltype(V::s)>>;

/// Whether `V` is the C API's type for `N` lanes of `T`.
template <class V, class T, std::size_t N>
concept opencl_vector_of =
    opencl_vector<V> && std::same_as<lane_of<V>, T> && sizeof(V) == sizeof(T) * room_for(N);

} // namespace clpp::detail
