/// @file
/// `CLPP_STRUCT`, which tells clpp the members of a struct. An add-on: `clpp.hpp` does not include
/// it, and `<clpp/algorithms.hpp>` does.
#pragma once

#include <clpp/detail/structs/description.hpp>

#include <cstddef>

/// Names the members of a struct, up to 64. Put it after the struct, in its namespace or the global
/// one.
///
/// The callable of an algorithm can then read and assign `b.mass`, and make a struct with
/// `clpp::convert`. And a launch checks that the kernel's struct has members of these names, with
/// the same offsets and types.
///
/// @code{.cpp}
/// struct body {
///     clpp::float3 velocity;
///     float mass;
/// };
/// CLPP_STRUCT(body, velocity, mass);
/// @endcode
#define CLPP_STRUCT(type, ...) \
    CLPP_DETAIL_STRUCT(type, true, CLPP_DETAIL_RESCAN(CLPP_DETAIL_SEQUENCE(__VA_ARGS__)))
