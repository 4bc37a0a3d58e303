// Copies between different objects that share memory.
#include "images.hpp"

#include <clpp/command_buffer.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace {

struct with_numbers : test::on_device {
    static constexpr std::size_t step = 1024; // A slice may start at any multiple.

    std::vector<int> expected = test::iota<int>(4 * step);
    clpp::buffer<int> whole = clpp::make_buffer(ctx, expected);

    void expect_copy(std::size_t from, std::size_t into, std::size_t size) {
        const std::vector<int> before = expected;
        std::ranges::copy(std::span{before}.subspan(from, size), &expected[into]);
    }
};

} // namespace

TEST_CASE_METHOD(with_numbers, "a copy between overlapping slices reads all before it writes") {
    // These outlive the commands: see quirk::copies_mishandle_slices.
    const auto lower = whole.slice(0, 3 * step);
    const auto upper = whole.slice(step, 3 * step);
    const auto inner = upper.slice(step, 2 * step);
    SECTION("upwards") {
        q.copy(lower, upper);
        expect_copy(0, step, 3 * step);
    }
    SECTION("downwards, from a slice into its buffer") {
        q.async().copy(upper, whole.part(5, 3 * step)).wait();
        expect_copy(step, 5, 3 * step);
    }
    SECTION("between parts of slices of slices") {
        q.copy(inner.part(1, 100), lower.part(2 * step + 2, 100));
        expect_copy(2 * step + 1, 2 * step + 2, 100);
    }
    SECTION("recorded") {
        q.replay(clpp::command_buffer{
            q, [&](clpp::recorder& commands) { commands.copy(lower, upper); }});
        expect_copy(0, step, 3 * step);
    }
    SECTION("as grids") {
        q.copy(clpp::as_grid(lower, step, 3).part({0, 0}, {10, 3}),
               clpp::as_grid(upper, step, 3).part({1, 0}, {10, 3}));
        for (const std::size_t row : {2U, 1U, 0U}) {
            expect_copy(row * step, (row + 1) * step + 1, 10);
        }
    }
    CHECK(q.read(whole) == expected);
}

TEST_CASE_METHOD(test::on_device,
                 "a copy between an image and its own buffer reads all before it writes") {
    SKIP_ON(image_copies_buffer, dev);
    SKIP_IF(!test::has_format(ctx, CL_MEM_OBJECT_IMAGE1D_BUFFER, test::rgba_format),
            "no such format");
    const std::vector<test::rgba> before = test::picture(2000);
    const auto elements = clpp::make_buffer(ctx, before);
    const clpp::image1d_buffer<test::rgba> image{elements, test::rgba_format};
    const clpp::image1d_buffer<test::rgba> twin{elements, test::rgba_format};

    SKIP_ON(refuses_buffer_image_copies, dev);
    SECTION("out of the image") { q.copy(image.part(0, 1900), elements.part(100, 1900)); }
    SECTION("into the image") { q.copy(elements.part(0, 1900), image.part(100, 1900)); }
    SECTION("into another image") { q.copy(image.part(0, 1900), twin.part(100, 1900)); }
    std::vector<test::rgba> expected = before;
    std::copy_n(before.begin(), 1900, expected.begin() + 100);
    CHECK(q.read(elements) == expected);
}

TEST_CASE_METHOD(test::on_device, "a slice can be copied to and from an image or a grid") {
    SKIP_IF(!test::has_format(ctx, CL_MEM_OBJECT_IMAGE2D, test::rgba_format), "no such format");
    const std::vector<test::rgba> pixels = test::picture(1024);
    const auto elements = clpp::make_buffer(ctx, pixels);
    const clpp::image2d<test::rgba> image{ctx, test::rgba_format, {16, 16}};
    // The slices outlive the commands, or PoCL 7.1 may abort.
    const auto first = elements.slice(256, 256);
    const auto second = elements.slice(512, 256);
    const auto third = elements.slice(768, 8);
    q.copy(first, image);
    q.copy(image, second);
    q.copy(clpp::as_grid(second, 16, 16).part({0, 1}, {4, 2}), clpp::as_grid(third, 4, 2));
    const std::vector<test::rgba> result = q.read(elements);
    CHECK(result[513] == pixels[257]);
    CHECK(result[768] == pixels[256 + 16]);
    CHECK(result[775] == pixels[256 + 35]);
}
