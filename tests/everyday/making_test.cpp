#include "support/drivers.hpp"
#include "support/fixture.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace {

using clpp::argument_error;
using ints = std::vector<int>;
using triple = std::array<int, 3>; // OpenCL cannot fill with 12 bytes.

constexpr cl_image_format of_ints{CL_RGBA, CL_SIGNED_INT32};

std::vector<clpp::int4> numbered_pixels(int size) {
    const ints numbers = test::iota<int>(static_cast<std::size_t>(size));
    return {numbers.begin(), numbers.end()};
}

} // namespace

TEST_CASE_METHOD(test::on_device, "a buffer is made of a list, or of one value") {
    CHECK(q.read(clpp::make_buffer(ctx, {1, 2, 3})) == ints{1, 2, 3});
    const auto widened = clpp::make_buffer<float>(ctx, {1, 2.5F}, CL_MEM_READ_ONLY);
    CHECK(q.read(widened) == std::vector{1.0F, 2.5F});
    CHECK((widened.get_info<CL_MEM_FLAGS>() & CL_MEM_READ_ONLY) != 0);

    CHECK(q.read(q.filled(3, 7)) == ints{7, 7, 7});
    CHECK(q.read(q.async().filled(5, triple{1, 2, 3}).get()) == std::vector(5, triple{1, 2, 3}));
    CHECK(q.filled(0, 1.0F).empty());
    CHECK_ERROR(argument_error, q.filled(-1, 0), "but is -1");
}

TEST_CASE_METHOD(test::on_device, "a clone of a buffer has elements of its own") {
    const clpp::buffer<int> original = clpp::make_buffer(ctx, {1, 2, 3});
    const clpp::buffer<int> whole = q.clone(clpp::buffer<const int>{original});
    const clpp::buffer<int> tail = q.async().clone(original.part(1, 2)).get();
    q.fill(original, 0);
    CHECK(q.read(whole) == ints{1, 2, 3});
    CHECK(q.read(tail) == ints{2, 3});
    CHECK(q.clone(clpp::buffer<int>{ctx, 0}).empty());
    CHECK_ERROR(argument_error, q.clone(clpp::buffer<int>{}), "empty");
    CHECK_ERROR(argument_error, clpp::queue{clpp::context{dev}}.clone(original), "another context");
}

TEST_CASE_METHOD(test::on_device, "a resized buffer keeps what fits") {
    clpp::buffer<int> growing = clpp::make_buffer(ctx, {1, 2, 3});
    growing = q.resized(growing, 1000);
    CHECK(growing.size() == 1000);
    CHECK(q.read(growing.part(0, 3)) == ints{1, 2, 3});
    CHECK(q.read(q.resized(growing, 2)) == ints{1, 2});
    CHECK(q.resized(q.resized(growing, 0), 4).size() == 4);
}

TEST_CASE_METHOD(test::on_device, "one element is read and written") {
    const clpp::buffer<triple> b = q.filled(4, triple{});
    q.write_at(b, 1, {1, 2, 3});
    const clpp::event written = q.async().write_at(b.part(2, 2), 1, {4, 5, 6});
    std::vector<clpp::pending<triple>> moved;
    for (int i = 0; i < 4; ++i) { // Growing moves the results that are in flight.
        moved.push_back(q.after(written).read_at(b, i)); // NOLINT(*-inefficient-vector-operation)
    }
    CHECK(moved[3].get() == triple{4, 5, 6});
    CHECK(moved[2].get() == triple{});
    CHECK(q.read_at(b.part(1, 2), 0) == triple{1, 2, 3});
    CHECK_ERROR(argument_error, q.read_at(b.part(1, 2), 2), "read_at");
    CHECK_ERROR(argument_error, q.write_at(b, 4, {}), "write_at");
    CHECK_ERROR(argument_error, q.read_at(clpp::buffer<int>{}, 0), "empty");
}

TEST_CASE_METHOD(test::on_device, "a fill of a grid sets its cells and no others") {
    const auto filled_in = [&](const auto& cells_of) {
        const clpp::buffer<int> b = q.filled(12, 0);
        q.async().fill(cells_of(b), 1).wait();
        return q.read(b);
    };
    CHECK(filled_in([](const auto& b) { return clpp::as_grid(b, 4, 3).part({1, 1}, {2, 2}); }) ==
          ints{0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0});
    CHECK(filled_in([](const auto& b) { return clpp::as_grid(b, 4, 3).part({0, 1}, {4, 2}); }) ==
          ints{0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1});
    CHECK(filled_in([](const auto& b) {
              return clpp::as_grid(b, 2, 2, 3).part({0, 1, 1}, {2, 1, 2});
          }) == ints{0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 1});
    CHECK(filled_in([](const auto& b) { return clpp::as_grid(b, 4, 3).part({1, 1}, {0, 2}); }) ==
          ints(12));

    const clpp::buffer<triple> odd = q.filled(4, triple{});
    q.fill(clpp::as_grid(odd, 2, 2).part({1, 0}, {1, 2}), {1, 2, 3});
    CHECK(q.read(odd) == std::vector<triple>{{}, {1, 2, 3}, {}, {1, 2, 3}});
}

TEST_CASE_METHOD(test::on_device, "an image is made of rows with padding") {
    SKIP_IF(!dev.get_info<CL_DEVICE_IMAGE_SUPPORT>(), "the device has no images");
    const std::vector<clpp::int4> host = numbered_pixels(12);
    const clpp::image2d<clpp::int4> flat{ctx, of_ints,
                                         clpp::as_grid(host, 4, 3).part({1, 1}, {3, 2})};
    CHECK(flat.extent() == std::array<std::size_t, 3>{3, 2, 1});
    CHECK(q.read(flat) == std::vector<clpp::int4>{5, 6, 7, 9, 10, 11});
    const clpp::image3d<clpp::int4> deep{ctx, of_ints,
                                         clpp::as_grid(host, 3, 2, 2).part({0, 1, 0}, {2, 1, 2})};
    CHECK(q.read(deep) == std::vector<clpp::int4>{3, 4, 9, 10});
    CHECK_ERROR(
        argument_error,
        clpp::image2d<clpp::int4>(ctx, of_ints, clpp::as_grid(host, 4, 3), CL_MEM_USE_HOST_PTR),
        "cannot work in");
}

TEST_CASE_METHOD(test::on_device, "a clone of an image has pixels of its own") {
    SKIP_IF(!dev.get_info<CL_DEVICE_IMAGE_SUPPORT>(), "the device has no images");
    const std::vector<clpp::int4> host = numbered_pixels(6);
    const clpp::image2d<clpp::int4> original{ctx, of_ints, {3, 2}, host, CL_MEM_READ_ONLY};
    const clpp::image2d<clpp::int4> copy = q.clone(original);
    q.fill(original, clpp::int4{9});
    CHECK(q.read(copy) == host);
    CHECK(q.read(original).at(5) == 9);
    CHECK(copy.extent() == original.extent());
    CHECK((copy.get_info<CL_MEM_FLAGS>() & CL_MEM_READ_ONLY) != 0);
    CHECK_ERROR(argument_error, q.clone(clpp::image2d<clpp::int4>{}), "empty");
}

TEST_CASE_METHOD(test::on_device, "a clone of an image of a buffer has a buffer of its own") {
    SKIP_IF(!dev.get_info<CL_DEVICE_IMAGE_SUPPORT>(), "the device has no images");
    SKIP_ON(image_copies_buffer, dev);
    const auto elements = clpp::make_buffer(ctx, numbered_pixels(6));
    const auto copy = q.clone(clpp::image1d_buffer<clpp::int4>{elements, of_ints});
    q.fill(elements, 0);
    CHECK(q.read(copy) == numbered_pixels(6));
}

TEST_CASE_METHOD(test::on_device, "shared memory takes flags and an alignment") {
    SKIP_IF(!clpp::detail::has_svm(dev), "the device has no shared virtual memory");
    const clpp::svm<char> bytes{ctx, 3, CL_MEM_READ_ONLY, std::align_val_t{128}};
    CHECK(reinterpret_cast<std::uintptr_t>(bytes.address()) % 128 == 0);
    CHECK((bytes.get_info<CL_MEM_FLAGS>() & CL_MEM_READ_ONLY) != 0);
    q.fill(bytes, 'a');
    CHECK(q.read(bytes) == std::vector(3, 'a'));
    try {
        const clpp::svm<char> page{ctx, 3, CL_MEM_READ_WRITE, std::align_val_t{4096}};
        CHECK(reinterpret_cast<std::uintptr_t>(page.address()) % 4096 == 0);
    } catch (const clpp::error& refusal) { // OpenCL promises no more than 128.
        CHECK(std::string_view{refusal.what()}.ends_with("alignment of 4096"));
    }
    CHECK_ERROR(argument_error, clpp::svm<char>(ctx, 3, CL_MEM_READ_WRITE, std::align_val_t{24}),
                "power of two", "24");
    CHECK_ERROR(argument_error, clpp::svm<char>(ctx, 3, CL_MEM_COPY_HOST_PTR), "CL_MEM_READ_ONLY");
}

TEST_CASE_METHOD(test::on_device, "flags before the size are refused where they can be told") {
    for (const std::size_t size : {3U, 64U, 100U, 1000U, 1024U, 4096U, 10'000U}) {
        CAPTURE(size);
        CHECK_ERROR(clpp::error, clpp::buffer<float>(ctx, CL_MEM_READ_WRITE, size),
                    "the size goes before the flags");
    }
    CHECK(clpp::buffer<float>(ctx, 1, CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY).size() == 1);
    CHECK(clpp::buffer<float>(ctx, 4, CL_MEM_ALLOC_HOST_PTR).size() == 4);
    CHECK(clpp::buffer<float>(ctx, 2, 0).size() == 2);
}

TEST_CASE_METHOD(test::on_device, "the default device is found by what it has") {
    const auto driver = dev.get_info<CL_DEVICE_PLATFORM>();
    clpp::device_needs needs{.type = dev.get_info<CL_DEVICE_TYPE>(),
                             .platform = driver.get_info<CL_PLATFORM_NAME>(),
                             .doubles = dev.has_extension("cl_khr_fp64"),
                             .features = {"__opencl_c_int64"},
                             .memory = 1000};
    CHECK(clpp::device_with(needs) == dev);
    needs.extensions = {"cl_none_such"};
    CHECK_ERROR(clpp::error, clpp::device_with(needs), "lacks cl_none_such");
}
