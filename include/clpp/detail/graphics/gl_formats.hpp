// The formats of OpenGL's textures that OpenCL has too.
#pragma once

#include <clpp/detail/base/opencl.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace clpp::detail {

struct gl_format {
    cl_image_format in_opencl;
    std::size_t pixel_size;
    unsigned layout; ///< This and the next describe the pixels to glGetTexImage.
    unsigned type;
};

/// The format that cl_khr_gl_sharing gives a texture of this internal format.
constexpr std::optional<gl_format> find_gl_format(int internal) noexcept {
    struct channel {
        std::array<int, 3> internal; ///< With 1, 2 and 4 channels.
        cl_channel_type in_opencl;
        std::size_t size;
        unsigned type;
    };
    constexpr unsigned unsigned_byte = 0x1401;
    constexpr auto channels = std::to_array<channel>({
        {{0x8229, 0x822B, 0x8058}, CL_UNORM_INT8, 1, unsigned_byte},
        {{0x1903, 0x8227, 0x1908}, CL_UNORM_INT8, 1, unsigned_byte}, // GL_RGBA, without a size
        {{0x822A, 0x822C, 0x805B}, CL_UNORM_INT16, 2, 0x1403},
        {{0x8F94, 0x8F95, 0x8F97}, CL_SNORM_INT8, 1, 0x1400},
        {{0x8F98, 0x8F99, 0x8F9B}, CL_SNORM_INT16, 2, 0x1402},
        {{0x822D, 0x822F, 0x881A}, CL_HALF_FLOAT, 2, 0x140B},
        {{0x822E, 0x8230, 0x8814}, CL_FLOAT, 4, 0x1406},
        {{0x8231, 0x8237, 0x8D8E}, CL_SIGNED_INT8, 1, 0x1400},
        {{0x8233, 0x8239, 0x8D88}, CL_SIGNED_INT16, 2, 0x1402},
        {{0x8235, 0x823B, 0x8D82}, CL_SIGNED_INT32, 4, 0x1404},
        {{0x8232, 0x8238, 0x8D7C}, CL_UNSIGNED_INT8, 1, unsigned_byte},
        {{0x8234, 0x823A, 0x8D76}, CL_UNSIGNED_INT16, 2, 0x1403},
        {{0x8236, 0x823C, 0x8D70}, CL_UNSIGNED_INT32, 4, 0x1405},
    });
    constexpr std::array<cl_channel_order, 3> orders{CL_R, CL_RG, CL_RGBA};
    constexpr std::array<unsigned, 3> layouts{0x1903, 0x8227, 0x1908};
    constexpr std::array<unsigned, 3> integer_layouts{0x8D94, 0x8228, 0x8D99};

    for (const channel& kind : channels) {
        const bool is_integer =
            kind.in_opencl >= CL_SIGNED_INT8 && kind.in_opencl <= CL_UNSIGNED_INT32;
        for (std::size_t i = 0; i < orders.size(); ++i) {
            if (kind.internal[i] == internal) {
                return gl_format{{orders[i], kind.in_opencl},
                                 kind.size << i,
                                 is_integer ? integer_layouts[i] : layouts[i],
                                 kind.type};
            }
        }
    }
    constexpr int srgb8_alpha8 = 0x8C43;
    constexpr cl_channel_order srgba = 0x10C1;
    if (internal == srgb8_alpha8) {
        return gl_format{{srgba, CL_UNORM_INT8}, 4, layouts[2], unsigned_byte};
    }
    return std::nullopt;
}

} // namespace clpp::detail
