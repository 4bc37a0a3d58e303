// Commands on memory that the host has mapped, and images whose bytes would be misread.
#include "images.hpp"

#include <clpp/command_buffer.hpp>
#include <clpp/pool.hpp>
#include <clpp/svm.hpp>

#include <array>
#include <vector>

namespace {

struct with_mappable : test::on_device {
    static constexpr std::size_t n = 1024;

    clpp::buffer<int> b = q.filled(2 * n, 1);
    clpp::buffer<int> other = q.filled(2 * n, 0);
    clpp::kernel add =
        compile("kernel void add(global const int* in, global int* out) { *out += *in; }");
    clpp::range one{1};
};

constexpr const char* for_writing = "mapped for writing";
constexpr const char* for_reading = "is mapped, and could be written";

} // namespace

TEST_CASE_METHOD(with_mappable, "no command uses what is mapped for writing") {
    using clpp::argument_error;
    q.launch(add, one, b, other); // The next launch would be routine.
    const clpp::command_buffer recorded{q,
                                        [&](auto& record) { record.launch(add, one, b, other); }};
    auto mapped = q.map(b.part(0, n));
    mapped[0] = 20;

    CHECK_ERROR(argument_error, q.launch(add, one, b, other), "\"in\"", for_writing);
    CHECK_ERROR(argument_error, q.launch(add, one, b.slice(0, n), other), for_writing);
    CHECK_ERROR(argument_error, q.read(b.as<float>()), for_writing);
    CHECK_ERROR(argument_error, q.async().copy(b, other), for_writing);
    CHECK_ERROR(argument_error, q.fill(b.part(n - 1, 2), 0), for_writing);
    CHECK_ERROR(argument_error, q.map(b, CL_MAP_READ), for_writing);
    CHECK_ERROR(argument_error, q.read(clpp::as_grid(b, n, 2).part({5, 0}, {1, 2})), for_writing);
    CHECK_ERROR(argument_error, clpp::queue{ctx}.read_at(b, 0), for_writing);
    CHECK_ERROR(argument_error, q.replay(recorded), for_writing);
    add.set_args(b, other);
    CHECK_ERROR(argument_error, q.launch(add, one), for_writing);

    q.fill(b.part(n, n), 2);
    q.launch(add, one, b.slice(n, n), other);
    mapped.unmap();
    q.replay(recorded);
    CHECK(q.read_at(other, 0) == 1 + 2 + 20);
}

TEST_CASE_METHOD(with_mappable, "what is mapped for reading can be read but not written") {
    using clpp::argument_error;
    const auto mapped = q.map(b.slice(n, n), CL_MAP_READ);
    const auto again = q.map(b.part(n, 1), CL_MAP_READ);
    q.launch(add, one, b, other);
    q.launch(add, one, other, b.slice(0, n));
    CHECK(q.read_at(b, 0) == 2);
    CHECK_ERROR(argument_error, q.launch(add, one, other, b), "\"out\"", for_reading);
    CHECK_ERROR(argument_error, q.write_at(b, n, 0), for_reading);
    CHECK_ERROR(argument_error, q.copy(other, b), for_reading);
    CHECK_ERROR(argument_error, q.map(b), for_reading);
    CHECK_NOTHROW(q.launch(add, one, other, clpp::unchecked(b)));
}

TEST_CASE_METHOD(test::on_device, "the pixels of a mapping are the host's, and no others") {
    const clpp::image2d<test::rgba> image{ctx, test::rgba_format, {4, 4}, test::picture(16)};
    const auto left = q.map(image.part({0, 0}, {2, 4}));
    CHECK(q.read(image.part({2, 0}, {2, 4})).at(0) == test::picture(16).at(2));
    CHECK_ERROR(clpp::argument_error, q.read(image.part({1, 3}, {2, 1})), for_writing);
}

TEST_CASE_METHOD(test::on_device, "one launch does not read and write one image") {
    const clpp::kernel mirror = compile(R"(
        kernel void mirror(read_only image2d_t in, write_only image2d_t out) {
            const int x = get_global_id(0);
            write_imageui(out, (int2)(x, 1), read_imageui(in, (int2)(3 - x, 0)));
        })");
    const auto pixels = test::picture(8);
    const clpp::image2d<test::rgba> image{ctx, test::rgba_format, {4, 2}, pixels};
    const clpp::image2d<test::rgba> result{ctx, test::rgba_format, {4, 2}};
    const clpp::range row{4};
    q.launch(mirror, row, image, result);
    CHECK(q.read(result).at(4) == pixels[3]);
    CHECK_ERROR(clpp::argument_error, q.launch(mirror, row, image, image), "\"out\"",
                "parameter 0 reads", "clpp::unchecked");
    mirror.set_args(image, image);
    CHECK_ERROR(clpp::argument_error, q.launch(mirror, row), "parameter 0 reads");
    q.launch(mirror, row, image, clpp::unchecked(image));
    CHECK(q.read(image).at(4) == pixels[3]);
}

TEST_CASE_METHOD(test::on_device, "a pixel's type must have the numbers of the format") {
    using clpp::argument_error;
    using clpp::image2d;
    constexpr cl_image_format floats{CL_RGBA, CL_FLOAT};
    constexpr cl_image_format bytes{CL_RGBA, CL_UNORM_INT8};
    constexpr cl_image_format halves{CL_RGBA, CL_HALF_FLOAT};
    struct color {
        float red, green, blue, alpha;
    };
    CHECK_ERROR(argument_error, image2d<cl_int4>(ctx, floats, {1, 1}), "made of float", "of int");
    CHECK_ERROR(argument_error, (image2d<std::array<double, 2>>(ctx, floats, {1, 1})), "double");
    CHECK_ERROR(argument_error, image2d<float>(ctx, bytes, {1, 1}), "made of uchar");
    CHECK_ERROR(argument_error, image2d<cl_char4>(ctx, bytes, {1, 1}), "made of char");
    CHECK_ERROR(argument_error, image2d<cl_short4>(ctx, halves, {1, 1}), "made of half");
    const image2d<color> colors{ctx, floats, {1, 1}};
    CHECK_ERROR(argument_error, image2d<clpp::uint4>::retain(colors.get()), "made of uint");

    CHECK(image2d<std::array<std::byte, 16>>::retain(colors.get()));
    CHECK(image2d<cl_uint>(ctx, bytes, {1, 1}));
    CHECK(image2d<clpp::half4>(ctx, halves, {1, 1}));
    CHECK(image2d<cl_ushort4>(ctx, halves, {1, 1}));
}

TEST_CASE_METHOD(test::on_device, "an image of a buffer shares its memory, or is refused") {
    using image = clpp::image1d_buffer<test::rgba>;
    SKIP_IF(!test::has_format(ctx, CL_MEM_OBJECT_IMAGE1D_BUFFER, test::rgba_format),
            "no such format");
    const clpp::buffer_pool pool{q};
    clpp::buffer<test::rgba> elements;
    SECTION("an ordinary buffer") { elements = {ctx, 8}; }
    SECTION("a pool's") { elements = pool.allocate<test::rgba>(8); }
    if (test::bug::image_copies_buffer.affects(dev)) {
        CHECK_ERROR(clpp::unsupported_error, image(elements, test::rgba_format), "share");
        return;
    }
    const image view{elements, test::rgba_format};
    q.fill(elements, {5, 6, 7, 8});
    CHECK(q.read(view) == std::vector(8, test::rgba{5, 6, 7, 8}));
    q.write(view, std::vector<test::rgba>(8));
    CHECK(q.read(elements) == std::vector<test::rgba>(8));

    q.fill(view.part(2, 5), cl_uint4{{1, 2, 3, 4}});
    std::vector<test::rgba> expected(8);
    std::fill_n(expected.begin() + 2, 5, test::rgba{1, 2, 3, 4});
    CHECK(q.read(elements) == expected);

    const auto mapped = q.map(elements.part(4, 1));
    CHECK_ERROR(clpp::argument_error, q.read(view.part(3, 2)), for_writing);
}

TEST_CASE_METHOD(test::on_device, "shared virtual memory holds no image") {
    SKIP_IF(dev.try_get_info<clpp::device_info::svm_capabilities>().value_or(0) == 0,
            "the device has no shared virtual memory");
    using image = clpp::image1d_buffer<test::rgba>;
    const clpp::buffer<test::rgba> elements = clpp::svm<test::rgba>{ctx, 8};
    CHECK_ERROR(clpp::argument_error, image(elements, test::rgba_format), "shared virtual memory");
}
