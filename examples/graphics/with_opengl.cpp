// Kernels shape a flower in a vertex buffer and paint its texture. OpenGL draws it, without a
// display, and the last frame is checked and written as a PPM picture.
// Usage: with_opengl [file to write]
#include "headless_opengl.hpp"

#include <clpp.hpp>
#include <clpp/opengl.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

using pixel = std::array<cl_uchar, 4>;
constexpr int side = 256;
constexpr int corners = 722; // The centre, and a closed outline.
constexpr int frames = 3;

constexpr const char* kernels = R"(
kernel void shape(global float2* corners, int petals) {
    const int i = get_global_id(0);
    const float angle = 2 * M_PI_F * (i - 1) / (get_global_size(0) - 2);
    const float radius = i == 0 ? 0 : 0.7f + 0.25f * cos(petals * angle);
    corners[i] = radius * (float2)(cos(angle), sin(angle));
}

kernel void paint(write_only image2d_t skin, int blue) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(skin, at, (float4)(at.x, at.y, blue, 255) / 255);
})";

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec2 corner;
void main() { gl_Position = vec4(corner, 0, 1); })";

constexpr const char* fragment_shader = R"(#version 330 core
uniform sampler2D skin;
out vec4 color;
void main() { color = texelFetch(skin, ivec2(gl_FragCoord.xy), 0); })";

int petals_of(int frame) { return 4 + frame; }
int blue_of(int frame) { return 100 + 60 * frame; }

/// Plain OpenGL. Its objects die with the context.
struct scene {
    GLuint vertices = 0;
    GLuint skin = 0;

    scene() {
        GLuint canvas = 0;
        glGenRenderbuffers(1, &canvas);
        glBindRenderbuffer(GL_RENDERBUFFER, canvas);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, side, side);
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, canvas);
        glViewport(0, 0, side, side);

        GLuint layout = 0;
        glGenVertexArrays(1, &layout);
        glBindVertexArray(layout);
        glGenBuffers(1, &vertices);
        glBindBuffer(GL_ARRAY_BUFFER, vertices);
        glBufferData(GL_ARRAY_BUFFER, corners * sizeof(cl_float2), nullptr, GL_DYNAMIC_DRAW);
        glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(0);

        glGenTextures(1, &skin);
        glBindTexture(GL_TEXTURE_2D, skin);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);

        const GLuint program = glCreateProgram();
        glAttachShader(program, compile(GL_VERTEX_SHADER, vertex_shader));
        glAttachShader(program, compile(GL_FRAGMENT_SHADER, fragment_shader));
        glLinkProgram(program);
        glUseProgram(program);
    }

    static GLuint compile(GLenum kind, const char* text) {
        const GLuint shader = glCreateShader(kind);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        return shader;
    }

    /// The frame, bottom row first.
    static std::vector<pixel> draw() {
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLE_FAN, 0, corners);
        std::vector<pixel> frame(std::size_t{side} * side);
        glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, frame.data());
        return frame;
    }
};

std::size_t index_of(int x, int y) {
    return static_cast<std::size_t>(y) * side + static_cast<std::size_t>(x);
}

/// Pixels on the outline may fall either way, and are not counted.
int wrong_pixels(const std::vector<pixel>& picture, int frame) {
    int wrong = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double across = (2.0 * x + 1) / side - 1;
            const double up = (2.0 * y + 1) / side - 1;
            const double outline = 0.7 + 0.25 * std::cos(petals_of(frame) * std::atan2(up, across));
            const double beyond = std::hypot(across, up) - outline;
            const pixel painted{static_cast<cl_uchar>(x), static_cast<cl_uchar>(y),
                                static_cast<cl_uchar>(blue_of(frame)), 255};
            const pixel expected = beyond < 0 ? painted : pixel{};
            wrong += std::abs(beyond) > 0.01 && picture[index_of(x, y)] != expected ? 1 : 0;
        }
    }
    return wrong;
}

bool save(const std::vector<pixel>& picture, const char* path) {
    std::ofstream file{path, std::ios::binary};
    file << "P6\n" << side << ' ' << side << "\n255\n";
    for (int y = side - 1; y >= 0; --y) {
        for (int x = 0; x < side; ++x) {
            file.write(reinterpret_cast<const char*>(picture[index_of(x, y)].data()), 3);
        }
    }
    return static_cast<bool>(file.flush());
}

} // namespace

int main(int argc, char** argv) try {
    const headless_opengl opengl;
    if (!opengl) {
        std::cout << "EGL has no device with OpenGL 3.3.\n";
        return 77;
    }
    const scene flower;

    const auto ctx = clpp::gl_context::current();
    const clpp::queue q{ctx};
    const std::string device = ctx.devices().at(0).get_info<CL_DEVICE_NAME>();
    if (device.starts_with("Oclgrind")) {
        std::cout << "Oclgrind's compiler crashes beside Mesa, which has another LLVM.\n";
        return 77;
    }
    std::cout << device << (ctx.is_shared() ? " shares with " : " copies to and from ")
              << glGetString(GL_RENDERER) << '\n';

    const clpp::program prog = clpp::program{ctx, kernels}.build();
    const clpp::kernel shape{prog, "shape"};
    const clpp::kernel paint{prog, "paint"};
    const auto vertices = ctx.from_buffer<cl_float2>(flower.vertices, CL_MEM_WRITE_ONLY);
    const auto skin = ctx.from_texture<pixel>(flower.skin, CL_MEM_WRITE_ONLY);

    std::vector<pixel> picture;
    int wrong = 0;
    for (int frame = 0; frame < frames; ++frame) {
        {
            const clpp::acquisition turn = ctx.acquire(q, vertices, skin);
            q.launch(shape, clpp::range{corners}, vertices, petals_of(frame));
            q.launch(paint, clpp::range{side, side}, skin, blue_of(frame));
        }
        picture = scene::draw();
        wrong += wrong_pixels(picture, frame);
    }

    const char* path = argc > 1 ? argv[1] : "flower.ppm";
    if (!save(picture, path)) {
        std::cerr << "Cannot write " << path << '\n';
        return 1;
    }
    std::cout << frames << " frames with " << wrong << " wrong pixels; the last is in " << path
              << '\n';
    return wrong == 0 && glGetError() == GL_NO_ERROR ? 0 : 1;
} catch (const clpp::unsupported_error& lack) {
    std::cout << lack.what() << '\n';
    return 77;
}
