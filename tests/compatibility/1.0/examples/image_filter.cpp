// Draws rings, finds their edges with a Sobel filter and writes the result as a PPM picture.
// Usage: image_filter [file to write]
#include <clpp.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <vector>

namespace {

using pixel = std::array<cl_uchar, 4>;
constexpr cl_image_format format{CL_RGBA, CL_UNORM_INT8};
constexpr int width = 192;
constexpr int height = 128;

constexpr const char* code = R"(
kernel void sobel(read_only image2d_t in, sampler_t edge, write_only image2d_t out) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= get_image_width(out) || at.y >= get_image_height(out)) {
        return;
    }
    float4 across = 0;
    float4 down = 0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const float4 color = read_imagef(in, edge, at + (int2)(x, y));
            across += color * (float)(x * (2 - y * y));
            down += color * (float)(y * (2 - x * x));
        }
    }
    write_imagef(out, at, (float4)(hypot(across, down).xyz / 4, 1));
})";

pixel rings(int x, int y) {
    const auto ring = [&](int centre) -> cl_uchar {
        return static_cast<int>(std::hypot(x - centre, y - height / 2) / 16) % 2 == 0 ? 230 : 20;
    };
    return {ring(width / 4), ring(width / 2), ring(3 * width / 4), 255};
}

/// What the kernel should make of one channel of one pixel.
double sobel_on_host(int at_x, int at_y, std::size_t channel) {
    int across = 0;
    int down = 0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const int value = rings(std::clamp(at_x + x, 0, width - 1),
                                    std::clamp(at_y + y, 0, height - 1))[channel];
            across += value * x * (2 - y * y);
            down += value * y * (2 - x * x);
        }
    }
    return std::min(std::hypot(across, down) / 4, 255.0);
}

std::vector<pixel> filter(const clpp::device& dev, const std::vector<pixel>& picture) {
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const clpp::kernel sobel{clpp::program{ctx, code}.build(), "sobel"};

    const clpp::image2d<pixel> in{ctx, format, {width, height}, picture, CL_MEM_READ_ONLY};
    const clpp::image2d<pixel> out{ctx, format, {width, height}, CL_MEM_WRITE_ONLY};
    const clpp::sampler edge{ctx, {.addressing = CL_ADDRESS_CLAMP_TO_EDGE}};
    q.launch(sobel, clpp::at_least(width, height), in, edge, out);
    return q.read(out);
}

bool is_right(const std::vector<pixel>& edges) {
    for (int i = 0; const pixel& color : edges) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            if (std::abs(color[channel] - sobel_on_host(i % width, i / width, channel)) > 1.5) {
                std::cerr << "Wrong pixel at " << i % width << ", " << i / width << '\n';
                return false;
            }
        }
        ++i;
    }
    return true;
}

bool write_ppm(const char* path, const std::vector<pixel>& picture) {
    std::ofstream file{path, std::ios::binary};
    file << "P6\n" << width << ' ' << height << "\n255\n";
    for (const auto& [red, green, blue, alpha] : picture) {
        for (const cl_uchar channel : {red, green, blue}) {
            file.put(static_cast<char>(channel));
        }
    }
    file.close();
    (file ? std::cout << "Wrote " : std::cerr << "Could not write ") << path << '\n';
    return file.good();
}

} // namespace

int main(int argc, char** argv) try {
    std::vector<pixel> picture(std::size_t{width} * height);
    std::ranges::generate(picture, [i = 0]() mutable {
        const std::div_t at = std::div(i++, width);
        return rings(at.rem, at.quot);
    });
    const std::vector<pixel> edges = filter(clpp::default_device(), picture);
    return is_right(edges) && write_ppm(argc > 1 ? argv[1] : "edges.ppm", edges) ? 0 : 1;
} catch (const clpp::unsupported_error& missing) {
    std::cerr << missing.what() << '\n';
    return 77;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
