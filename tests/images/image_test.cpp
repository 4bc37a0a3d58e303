#include "images/images.hpp"

#include <type_traits>

using test::rgba;
using test::rgba_format;

static_assert(std::is_convertible_v<clpp::image3d<rgba>, clpp::memory>);

namespace {

// Every command on the whole of a 24-pixel image, and on a `part` that holds the pixels `inside`.
template <class Image>
void check_commands(const test::on_device& on, const Image& image,
                    const clpp::image_part<rgba>& part, const std::vector<std::size_t>& inside) {
    std::vector<rgba> pixels = test::picture(24);
    REQUIRE(image.size() == pixels.size());
    on.q.write(image, pixels);
    CHECK(on.q.read(image) == pixels);

    std::vector<rgba> some;
    some.reserve(inside.size());
    for (const std::size_t index : inside) {
        some.push_back(pixels[index]);
    }
    CHECK(on.q.read(part) == some);

    const clpp::buffer<rgba> copied{on.ctx, part.size()};
    on.q.copy(part, copied);
    CHECK(on.q.read(copied) == some);

    on.q.fill(part, cl_uint4{{7, 8, 9, 10}});
    for (const std::size_t index : inside) {
        pixels[index] = {7, 8, 9, 10};
    }
    CHECK(on.q.read(image) == pixels);

    on.q.copy(copied, part);
    CHECK(on.q.read(image) == test::picture(24));

    const auto [width, height, depth] = image.extent();
    const auto mapped = on.q.map(image, CL_MAP_READ);
    CHECK(mapped.row().size() == width);
    CHECK(mapped(width - 1, height - 1, depth - 1) == test::picture(24).back());
}

} // namespace

TEST_CASE_METHOD(test::on_device, "commands work on a 1D image") {
    const clpp::image1d<rgba> image{ctx, rgba_format, 24};
    check_commands(*this, image, image.part(5, 3), {5, 6, 7});
}

TEST_CASE_METHOD(test::on_device, "commands work on a 2D image") {
    const clpp::image2d<rgba> image{ctx, rgba_format, {6, 4}};
    CHECK(image.width() == 6);
    CHECK(image.height() == 4);
    check_commands(*this, image, image.part({1, 2}, {2, 2}), {13, 14, 19, 20});
}

TEST_CASE_METHOD(test::on_device, "commands work on a 3D image") {
    const clpp::image3d<rgba> image{ctx, rgba_format, {4, 3, 2}};
    check_commands(*this, image, image.part({1, 2, 0}, {2, 1, 2}), {9, 10, 21, 22});
}

TEST_CASE_METHOD(test::on_device, "commands work on an array of 1D images") {
    SKIP_ON(refuses_layer_copies, dev);
    const clpp::image1d_array<rgba> image{ctx, rgba_format, {6, 4}};
    CHECK(image.get_image_info<CL_IMAGE_ARRAY_SIZE>() == 4);
    check_commands(*this, image, image.part({1, 2}, {2, 2}), {13, 14, 19, 20});
}

TEST_CASE_METHOD(test::on_device, "commands work on an array of 2D images") {
    const clpp::image2d_array<rgba> image{ctx, rgba_format, {4, 3, 2}};
    check_commands(*this, image, image.part({1, 2, 0}, {2, 1, 2}), {9, 10, 21, 22});
}

TEST_CASE_METHOD(test::on_device, "a 1D image shares the elements of its buffer") {
    SKIP_ON(image_copies_buffer, dev);
    SKIP_IF(!test::has_format(ctx, CL_MEM_OBJECT_IMAGE1D_BUFFER, rgba_format), "no such format");
    const auto elements = clpp::make_buffer(ctx, test::picture(24));
    const clpp::image1d_buffer<rgba> image{elements, rgba_format};
    CHECK(q.read(image) == test::picture(24));
    q.write(image.part(3, 1), std::vector<rgba>{{1, 2, 3, 4}});
    CHECK(q.read(elements)[3] == rgba{1, 2, 3, 4});
}

TEST_CASE_METHOD(test::on_device, "a 2D image shares the elements of its buffer or is refused") {
    const auto pixels = test::picture(std::size_t{256} * 3);
    const auto elements = clpp::make_buffer(ctx, pixels);
    using image = clpp::image2d<rgba>;
    if (!dev.has_extension("cl_khr_image2d_from_buffer")) {
        CHECK_ERROR(clpp::unsupported_error, image(elements, rgba_format, {256, 3}),
                    "2D images from buffers");
        return;
    }
    CHECK(q.read(image{elements, rgba_format, {256, 3}}) == pixels);
    CHECK(q.read(image{elements, rgba_format, {1, 3}, 256}) ==
          std::vector{pixels[0], pixels[256], pixels[512]});
    CHECK_ERROR(clpp::argument_error, image(elements, rgba_format, {256, 4}), "1024", "768");
    if (dev.get_info<clpp::device_info::image_pitch_alignment>() > 1) {
        CHECK_ERROR(clpp::argument_error, image(elements, rgba_format, {3, 3}), "multiple of");
    }
}

TEST_CASE_METHOD(test::on_device, "an image starts as a copy of host pixels or works in them") {
    std::vector<rgba> pixels = test::picture(6);
    using image = clpp::image2d<rgba>;
    CHECK(q.read(image{ctx, rgba_format, {3, 2}, test::picture(6)}) == pixels);
    const image in_place{ctx, rgba_format, {3, 2}, pixels, CL_MEM_USE_HOST_PTR};
    CHECK(in_place.get_info<CL_MEM_HOST_PTR>() == pixels.data());
    CHECK(q.read(in_place) == pixels);
    CHECK_ERROR(clpp::argument_error,
                image(ctx, rgba_format, {3, 2}, test::picture(6), CL_MEM_USE_HOST_PTR),
                "temporary");
}

TEST_CASE_METHOD(test::on_device, "images are copied and mapped without blocking") {
    const auto pixels = test::picture(6);
    const clpp::image2d<rgba> from{ctx, rgba_format, {3, 2}};
    const clpp::image2d<rgba> into{ctx, rgba_format, {5, 5}};
    const auto middle = into.part({1, 2}, {3, 2});
    const clpp::transfer written = q.async().write(from, pixels);
    const clpp::event copied = q.after(written).copy(from, middle);
    CHECK(q.after(copied).read(middle).get() == pixels);

    auto mapped = q.async().map(middle).get();
    CHECK(mapped(2, 1) == pixels[5]);
    mapped(0, 1) = {4, 3, 2, 1};
    mapped.unmap();
    CHECK(mapped.row().empty());
    std::array<rgba, 1> changed{};
    q.async().read(into.part({1, 3}, {1, 1}), changed).wait();
    CHECK(changed[0] == rgba{4, 3, 2, 1});
}

TEST_CASE_METHOD(test::on_device, "commands on no pixels do nothing") {
    const clpp::image2d<rgba> image{ctx, rgba_format, {3, 2}, test::picture(6)};
    const auto nothing = image.part({1, 1}, {0, 1});
    q.async().fill(nothing, cl_uint4{}).wait();
    CHECK(q.read(nothing).empty());
    CHECK(q.map(nothing).row().empty());
    CHECK(q.read(image) == test::picture(6));
}

TEST_CASE_METHOD(test::on_device, "an image that cannot exist is refused with the cause") {
    using image = clpp::image2d<rgba>;
    using narrow = clpp::image2d<cl_uint>;
    CHECK_ERROR(clpp::argument_error, image(ctx, rgba_format, {0, 2}), "from 1 to", "0 x 2");
    CHECK_ERROR(clpp::argument_error, image(ctx, rgba_format, {1 << 30, 2}), "1073741824 x 2");
    CHECK_ERROR(clpp::argument_error, image(ctx, rgba_format, {-1, 2}), "-1");
    CHECK_ERROR(clpp::argument_error, image(ctx, rgba_format, {3, 2}, test::picture(5)), "3 x 2",
                "has 5");
    CHECK_ERROR(clpp::unsupported_error, image(ctx, {CL_BGRA, CL_UNORM_SHORT_565}, {3, 2}),
                "{CL_BGRA, CL_UNORM_SHORT_565}");
    CHECK_ERROR(clpp::argument_error, narrow(ctx, rgba_format, {3, 2}), "has 16 bytes", "has 4");
    CHECK_ERROR(clpp::argument_error, narrow(ctx, rgba_format, {3, 2}, test::iota<cl_uint>(6)),
                "{CL_RGBA, CL_UNSIGNED_INT32}");
    CHECK_ERROR(clpp::argument_error, image(clpp::context{}, rgba_format, {3, 2}), "empty");
}

TEST_CASE_METHOD(test::on_device,
                 "a command that does not fit an image is refused with the cause") {
    using image = clpp::image2d<rgba>;
    const image wide{ctx, rgba_format, {3, 2}};
    std::vector<rgba> five(5);
    CHECK_ERROR(clpp::argument_error, q.read(wide, five), "3 x 2", "has 5");
    CHECK_ERROR(clpp::argument_error, q.write(wide, five), "3 x 2", "has 5");
    CHECK_ERROR(clpp::argument_error, q.copy(wide, clpp::buffer<rgba>(ctx, 7)), "buffer has 7");
    CHECK_ERROR(clpp::argument_error, q.copy(wide, image(ctx, rgba_format, {2, 3})), "3 x 2",
                "2 x 3");
    CHECK_ERROR(clpp::argument_error, q.copy(wide, image(ctx, {CL_RGBA, CL_FLOAT}, {3, 2})),
                "CL_FLOAT");
    CHECK_ERROR(clpp::argument_error, wide.part({2, 1}, {2, 1}), "at 2 x 1", "3 x 2");
    CHECK_ERROR(clpp::argument_error, q.fill(wide, cl_float4{}), "cl_uint4, not a cl_float4");
    CHECK_ERROR(clpp::argument_error, q.read(image{}), "empty");
    CHECK_ERROR(clpp::argument_error, clpp::queue{clpp::context{dev}}.read(wide),
                "another context");
}

TEST_CASE_METHOD(test::on_device, "a raw image is adopted only as what it is") {
    const clpp::image2d<rgba> image{ctx, rgba_format, {3, 2}};
    CHECK(clpp::image2d<cl_uint4>::retain(image.get()).size() == 6);
    CHECK_ERROR(clpp::argument_error, clpp::image3d<rgba>::retain(image.get()), "no image3d");
    CHECK_ERROR(clpp::argument_error, clpp::image2d<float>::retain(image.get()), "16 bytes");
    CHECK(image.get_info<CL_MEM_REFERENCE_COUNT>() == 1);
    CHECK(image.try_get_image_info<clpp::image_info::element_size>() == sizeof(rgba));
}

TEST_CASE_METHOD(test::on_device, "an image is made with properties or refused") {
    const auto make = [&] {
        return clpp::image2d<rgba>{ctx, rgba_format, {3, 2}, CL_MEM_READ_WRITE, {}};
    };
    if (dev.opencl_version() < clpp::version{3, 0}) {
        CHECK_ERROR(clpp::unsupported_error, make(), "images with properties");
        return;
    }
    const auto image = make();
    q.write(image, test::picture(6));
    CHECK(q.read(image) == test::picture(6));
}
