// What the tests of images share.
#pragma once

#include "support/drivers.hpp"
#include "support/fixture.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace test {

using rgba = std::array<cl_uint, 4>;
inline constexpr cl_image_format rgba_format{CL_RGBA, CL_UNSIGNED_INT32};

/// Pixels that all differ.
inline std::vector<rgba> picture(std::size_t size) {
    std::vector<rgba> pixels(size);
    for (cl_uint i = 0; i < size; ++i) {
        pixels[i] = {i, i + 100, i + 200, i + 300};
    }
    return pixels;
}

inline bool has_format(const clpp::context& ctx, cl_mem_object_type type, cl_image_format wanted) {
    return std::ranges::any_of(clpp::image_formats(ctx, type), [&](cl_image_format format) {
        return format.image_channel_order == wanted.image_channel_order &&
               format.image_channel_data_type == wanted.image_channel_data_type;
    });
}

} // namespace test
