// These pass whether the driver shares or clpp copies, unless they say otherwise.
#include "graphics/headless_opengl.hpp"
#include "support/fixture.hpp"

#include <clpp/algorithms.hpp>
#include <clpp/opengl.hpp>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace {

struct with_opengl {
    headless_opengl opengl;
    clpp::gl_context ctx = opengl ? clpp::gl_context::current() : clpp::gl_context{};
    clpp::queue q = opengl ? clpp::queue{ctx} : clpp::queue{};

    with_opengl() = default;
    with_opengl(const with_opengl&) = delete;
    with_opengl& operator=(const with_opengl&) = delete;
    ~with_opengl() {
        if (opengl) {
            clFinish(q.get());
            CHECK(glGetError() == GL_NO_ERROR);
        }
    }
};

GLuint gl_buffer(const std::vector<int>& values) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(values) * 4, values.data(), GL_DYNAMIC_DRAW);
    return name;
}

std::vector<int> contents_of(GLuint buffer, std::size_t size) {
    std::vector<int> values(size);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, std::ssize(values) * 4, values.data());
    return values;
}

struct texture_format {
    GLint internal;
    GLenum layout;
    GLenum type;
    cl_image_format in_opencl;
};

constexpr texture_format rgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, {CL_RGBA, CL_UNORM_INT8}};

/// Its rows of 5 pixels are no multiple of OpenGL's usual alignment.
GLuint gl_texture(const texture_format& format, const void* pixels) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format.internal, 5, 3, 0, format.layout, format.type, pixels);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    return name;
}

template <class Pixel>
std::vector<Pixel> pixels_of(const texture_format& format, std::size_t size = 15, int level = 0) {
    std::vector<Pixel> pixels(size);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glGetTexImage(GL_TEXTURE_2D, level, format.layout, format.type, pixels.data());
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    return pixels;
}

GLint gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// Bytes that are valid in every format: as floats, they are neither NaN nor subnormal.
template <std::size_t Bytes>
std::vector<std::array<cl_uchar, Bytes>> pattern(std::size_t seed) {
    std::vector<std::array<cl_uchar, Bytes>> pixels(15);
    for (std::size_t i = 0; i < 15 * Bytes; ++i) {
        pixels[i / Bytes][i % Bytes] = static_cast<cl_uchar>(16 + (i * 7 + seed) % 97);
    }
    return pixels;
}

template <std::size_t Bytes>
void check_format(const with_opengl& s, const texture_format& format) {
    using pixel = std::array<cl_uchar, Bytes>;
    CAPTURE(format.internal);
    const auto is_it = [&](const cl_image_format& other) {
        return other.image_channel_order == format.in_opencl.image_channel_order &&
               other.image_channel_data_type == format.in_opencl.image_channel_data_type;
    };
    const GLuint name = gl_texture(format, pattern<Bytes>(0).data());
    if (std::ranges::none_of(clpp::image_formats(s.ctx, CL_MEM_OBJECT_IMAGE2D), is_it)) {
        CHECK_ERROR(clpp::unsupported_error, s.ctx.from_texture<pixel>(name), "of the format");
        return;
    }
    const auto image = s.ctx.from_texture<pixel>(name);
    CHECK(is_it(image.template get_image_info<CL_IMAGE_FORMAT>()));
    {
        const clpp::acquisition turn = s.ctx.acquire(s.q, image);
        CHECK(s.q.read(image) == pattern<Bytes>(0));
        s.q.write(image, pattern<Bytes>(1));
    }
    CHECK(pixels_of<pixel>(format) == pattern<Bytes>(1));
}

/// The formats with 1, 2 and 4 channels of `Bytes` each.
template <std::size_t Bytes>
void check_formats(const with_opengl& s, std::array<GLint, 3> internal, GLenum type,
                   cl_channel_type channel) {
    const bool whole = channel >= CL_SIGNED_INT8 && channel <= CL_UNSIGNED_INT32;
    const auto layouts = whole
                             ? std::array<GLenum, 3>{GL_RED_INTEGER, GL_RG_INTEGER, GL_RGBA_INTEGER}
                             : std::array<GLenum, 3>{GL_RED, GL_RG, GL_RGBA};
    check_format<Bytes>(s, {internal[0], layouts[0], type, {CL_R, channel}});
    check_format<2 * Bytes>(s, {internal[1], layouts[1], type, {CL_RG, channel}});
    check_format<4 * Bytes>(s, {internal[2], layouts[2], type, {CL_RGBA, channel}});
}

} // namespace

#define NEEDS_OPENGL SKIP_IF(!opengl, "EGL has no device with OpenGL 3.3")
#define NEEDS_COPIES \
    NEEDS_OPENGL;    \
    SKIP_IF(ctx.is_shared(), "the driver shares")

TEST_CASE_METHOD(with_opengl, "a kernel sees what OpenGL wrote, and OpenGL what the kernel wrote") {
    NEEDS_OPENGL;
    SKIP_ON(clashes_with_mesa, ctx.devices().at(0));
    const clpp::kernel add{
        clpp::program{ctx, R"(kernel void add(global int* a, global const int* b) {
        a[get_global_id(0)] += b[get_global_id(0)]; })"}
            .build(),
        "add"};
    const GLuint name = gl_buffer(test::iota<int>(1000));
    const auto sums = ctx.from_buffer<int>(name);
    const auto ones = ctx.from_buffer<const int>(gl_buffer(std::vector(1000, 1)));
    CHECK(sums.size() == 1000);
    for (const int first : {10, 20}) {
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glBufferSubData(GL_ARRAY_BUFFER, 0, 4000, test::iota(1000, first).data());
        {
            const clpp::acquisition turn = ctx.acquire(q, sums, ones);
            q.launch(add, clpp::range{1000}, sums, ones);
        }
        CHECK(contents_of(name, 1000) == test::iota(1000, first + 1));
    }
}

TEST_CASE_METHOD(with_opengl, "what no command writes is kept, whatever the flags") {
    NEEDS_OPENGL;
    for (const cl_mem_flags flags :
         {cl_mem_flags{CL_MEM_WRITE_ONLY}, cl_mem_flags{CL_MEM_READ_ONLY}}) {
        const GLuint name = gl_buffer({1, 2, 3});
        const std::vector all{ctx.from_buffer<int>(name, flags)};
        clpp::acquisition turn = ctx.acquire(q, all);
        q.fill(all[0].part(1, 1), 9);
        turn.release();
        CHECK(contents_of(name, 3) == std::vector{1, 9, 3});
    }
}

TEST_CASE_METHOD(with_opengl, "the end of an acquisition does not swallow a bad index") {
    NEEDS_OPENGL;
    SKIP_ON(clashes_with_mesa, ctx.devices().at(0));
    const auto shared = ctx.from_buffer<int>(gl_buffer({1}));
    {
        const clpp::acquisition turn = ctx.acquire(q, shared);
        clpp::algorithms{q}.gather(clpp::views::iota(1, 2), q.filled(1, 0), shared);
    }
    CHECK_ERROR(clpp::argument_error, q.finish(), "index 1");
}

TEST_CASE_METHOD(with_opengl, "a buffer with immutable storage takes results") {
    NEEDS_OPENGL;
    SKIP_IF(gl_integer(GL_MAJOR_VERSION) * 10 + gl_integer(GL_MINOR_VERSION) < 44,
            "OpenGL is older than 4.4");
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferStorage(GL_ARRAY_BUFFER, 8, nullptr, 0);
    const auto values = ctx.from_buffer<int>(name);
    {
        const clpp::acquisition turn = ctx.acquire(q, values);
        q.fill(values, 5);
    }
    CHECK(contents_of(name, 2) == std::vector{5, 5});
}

TEST_CASE_METHOD(with_opengl, "every format of texture goes both ways") {
    NEEDS_COPIES;
    check_formats<1>(*this, {GL_R8, GL_RG8, GL_RGBA8}, GL_UNSIGNED_BYTE, CL_UNORM_INT8);
    check_formats<1>(*this, {GL_RED, GL_RG, GL_RGBA}, GL_UNSIGNED_BYTE, CL_UNORM_INT8);
    check_formats<2>(*this, {GL_R16, GL_RG16, GL_RGBA16}, GL_UNSIGNED_SHORT, CL_UNORM_INT16);
    check_formats<1>(*this, {GL_R8_SNORM, GL_RG8_SNORM, GL_RGBA8_SNORM}, GL_BYTE, CL_SNORM_INT8);
    check_formats<2>(*this, {GL_R16_SNORM, GL_RG16_SNORM, GL_RGBA16_SNORM}, GL_SHORT,
                     CL_SNORM_INT16);
    check_formats<2>(*this, {GL_R16F, GL_RG16F, GL_RGBA16F}, GL_HALF_FLOAT, CL_HALF_FLOAT);
    check_formats<4>(*this, {GL_R32F, GL_RG32F, GL_RGBA32F}, GL_FLOAT, CL_FLOAT);
    check_formats<1>(*this, {GL_R8I, GL_RG8I, GL_RGBA8I}, GL_BYTE, CL_SIGNED_INT8);
    check_formats<2>(*this, {GL_R16I, GL_RG16I, GL_RGBA16I}, GL_SHORT, CL_SIGNED_INT16);
    check_formats<4>(*this, {GL_R32I, GL_RG32I, GL_RGBA32I}, GL_INT, CL_SIGNED_INT32);
    check_formats<1>(*this, {GL_R8UI, GL_RG8UI, GL_RGBA8UI}, GL_UNSIGNED_BYTE, CL_UNSIGNED_INT8);
    check_formats<2>(*this, {GL_R16UI, GL_RG16UI, GL_RGBA16UI}, GL_UNSIGNED_SHORT,
                     CL_UNSIGNED_INT16);
    check_formats<4>(*this, {GL_R32UI, GL_RG32UI, GL_RGBA32UI}, GL_UNSIGNED_INT, CL_UNSIGNED_INT32);
    constexpr cl_channel_order srgba = 0x10C1;
    check_format<4>(*this, {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, {srgba, CL_UNORM_INT8}});
}

TEST_CASE_METHOD(with_opengl, "a mipmap level is an image of its own") {
    NEEDS_COPIES;
    const GLuint name = gl_texture(rgba8, test::iota<int>(15).data());
    glGenerateMipmap(GL_TEXTURE_2D);
    const auto level = ctx.from_texture<int>(name, CL_MEM_READ_WRITE, 1);
    {
        const clpp::acquisition turn = ctx.acquire(q, level);
        q.write(level, std::vector{7, 8});
    }
    CHECK(pixels_of<int>(rgba8, 2, 1) == std::vector{7, 8});
    CHECK(pixels_of<int>(rgba8) == test::iota<int>(15));
}

TEST_CASE_METHOD(with_opengl, "OpenGL's settings neither disturb a copy nor change") {
    NEEDS_OPENGL;
    const GLuint name = gl_texture(rgba8, test::iota<int>(15).data());
    const GLuint numbers = gl_buffer({1});
    const GLuint other_texture = gl_texture(rgba8, nullptr);
    const GLuint other_buffer = gl_buffer(std::vector<int>(100));
    constexpr std::array<GLenum, 4> targets{GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER,
                                            GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER};
    constexpr std::array<GLenum, 8> stores{
        GL_PACK_SWAP_BYTES,   GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,   GL_PACK_SKIP_PIXELS,
        GL_UNPACK_SWAP_BYTES, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS};
    const auto set_all = [&](GLuint buffer, GLint store) {
        std::ranges::for_each(targets, [&](GLenum target) { glBindBuffer(target, buffer); });
        std::ranges::for_each(stores, [&](GLenum setting) { glPixelStorei(setting, store); });
    };
    set_all(other_buffer, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    glEnable(0); // An error of the program's, which must still be there afterwards.

    const auto image = ctx.from_texture<int>(name);
    {
        const clpp::acquisition turn = ctx.acquire(q, image, ctx.from_buffer<int>(numbers));
        CHECK(q.read(image) == test::iota<int>(15));
        q.write(image, test::iota(15, 100));
    }

    CHECK(glGetError() == GL_INVALID_ENUM);
    CHECK(gl_integer(GL_PACK_ALIGNMENT) == 8);
    CHECK(gl_integer(GL_TEXTURE_BINDING_2D) == static_cast<GLint>(other_texture));
    for (const GLenum binding :
         std::array<GLenum, 4>{GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
                               GL_COPY_READ_BUFFER_BINDING, GL_COPY_WRITE_BUFFER_BINDING}) {
        CHECK(gl_integer(binding) == static_cast<GLint>(other_buffer));
    }
    for (const GLenum setting : stores) {
        CHECK(gl_integer(setting) == 1);
    }
    set_all(0, 0);
    glBindTexture(GL_TEXTURE_2D, name);
    CHECK(pixels_of<int>(rgba8) == test::iota(15, 100));
}

TEST_CASE_METHOD(with_opengl, "an object that cannot be copied is refused with the reason") {
    NEEDS_COPIES;
    using clpp::argument_error, clpp::unsupported_error;
    CHECK_ERROR(argument_error, ctx.from_buffer<int>(77), "buffer 77 does not exist");
    CHECK_ERROR(argument_error, ctx.from_buffer<int>(gl_buffer({})), "has no storage");
    CHECK_ERROR(argument_error, ctx.from_buffer<double>(gl_buffer({1})),
                "4 bytes are no whole number");
    CHECK_ERROR(argument_error, ctx.from_buffer<int>(gl_buffer({1}), CL_MEM_USE_HOST_PTR),
                "the flags are");
    const GLuint mapped = gl_buffer({1});
    glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY);
    CHECK_ERROR(argument_error, ctx.from_buffer<int>(mapped), "is mapped");

    const GLuint name = gl_texture(rgba8, nullptr);
    CHECK_ERROR(argument_error, ctx.from_texture<int>(77), "texture 77 does not exist");
    CHECK_ERROR(argument_error, ctx.from_texture<short>(name), "has 4 bytes");
    for (const int level : {-1, 1, 29, 1000}) {
        CHECK_ERROR(argument_error, ctx.from_texture<int>(name, CL_MEM_READ_WRITE, level),
                    "no pixels at level");
    }
    CHECK_ERROR(unsupported_error,
                ctx.from_texture<int>(gl_texture({GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, {}}, nullptr)),
                "GL_RGBA8");
    GLuint volume = 0;
    glGenTextures(1, &volume);
    glBindTexture(GL_TEXTURE_3D, volume);
    CHECK_ERROR(argument_error, ctx.from_texture<int>(volume), "is no GL_TEXTURE_2D");
    CHECK_ERROR(unsupported_error, (ctx.from_texture<int, CL_MEM_OBJECT_IMAGE3D>(volume)),
                "copies only");
    CHECK_ERROR(unsupported_error, ctx.from_renderbuffer<int>(1), "renderbuffer");
}

TEST_CASE_METHOD(with_opengl, "an object that has changed is refused, and spares the others") {
    NEEDS_COPIES;
    const auto image = ctx.from_texture<int>(gl_texture(rgba8, nullptr));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 50, 30, 0, GL_RGBA, GL_FLOAT, nullptr);
    const auto grown = ctx.from_buffer<int>(gl_buffer({1}));
    glBufferData(GL_ARRAY_BUFFER, 400, nullptr, GL_DYNAMIC_DRAW);
    const GLuint kept = gl_buffer({1, 2});
    const auto values = ctx.from_buffer<int>(kept);
    CHECK_ERROR(clpp::argument_error, ctx.acquire(q, image, values), "changed its size or format");
    CHECK_ERROR(clpp::argument_error, ctx.acquire(q, grown, values), "changed its size");
    CHECK(contents_of(kept, 2) == std::vector{1, 2});

    const GLuint doomed = gl_buffer({1});
    {
        clpp::acquisition turn = ctx.acquire(q, ctx.from_buffer<int>(doomed), values);
        q.fill(values, 3);
        glDeleteBuffers(1, &doomed);
        CHECK_ERROR(clpp::argument_error, turn.release(), "does not exist");
        CHECK(contents_of(kept, 2) == std::vector{3, 3});
        glBufferSubData(GL_ARRAY_BUFFER, 0, 8, test::iota(2, 4).data());
    }
    CHECK(contents_of(kept, 2) == std::vector{4, 5});
}

TEST_CASE_METHOD(with_opengl, "acquire refuses what is not its own to take") {
    NEEDS_OPENGL;
    using clpp::argument_error;
    const auto values = ctx.from_buffer<int>(gl_buffer({1}));
    CHECK_ERROR(argument_error, ctx.acquire(q, values, values), "object 1 is in the list twice");
    CHECK_ERROR(argument_error, ctx.acquire(q, clpp::buffer<int>{}), "is empty");
    CHECK_ERROR(argument_error, ctx.acquire(test::on_device{}.q, values), "another context");
    for (int i = 0; i < 20; ++i) { // A driver may give a plain buffer the address of one that died.
        static_cast<void>(ctx.from_buffer<int>(gl_buffer({1})));
        CHECK_ERROR(clpp::error, ctx.acquire(q, clpp::buffer<int>{ctx, 1}), "CL_INVALID_GL_OBJECT");
    }
    const clpp::acquisition turn = ctx.acquire(q, values);
    CHECK_ERROR(argument_error, ctx.acquire(q, values), "is acquired already");
}

TEST_CASE_METHOD(with_opengl, "the OpenGL context must be current") {
    NEEDS_OPENGL;
    const auto values = ctx.from_buffer<int>(gl_buffer({1}));
    {
        const headless_opengl other;
        CHECK_ERROR(clpp::argument_error, ctx.acquire(q, values), "is not current");
        CHECK_ERROR(clpp::argument_error, ctx.from_buffer<int>(1), "is not current");
    }
    CHECK_ERROR(clpp::argument_error, clpp::gl_context::current(), "no OpenGL context is current");
    opengl.make_current();
    CHECK_ERROR(clpp::argument_error, clpp::gl_context{}.from_buffer<int>(1), "is empty");
}

TEST_CASE_METHOD(with_opengl, "an exception hands the objects back") {
    NEEDS_OPENGL;
    const GLuint name = gl_buffer({1});
    const auto values = ctx.from_buffer<int>(name);
    const auto give_up = [&] {
        const clpp::acquisition turn = ctx.acquire(q, values);
        q.fill(values, 2);
        throw std::logic_error{"given up"};
    };
    CHECK_THROWS_AS(give_up(), std::logic_error);
    CHECK(contents_of(name, 1) == std::vector{2});
    CHECK_NOTHROW(ctx.acquire(q, values));
}
