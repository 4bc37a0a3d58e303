#include "support/fixture.hpp"

#include <array>
#include <vector>

using ints = std::vector<int>;

TEST_CASE_METHOD(test::on_device, "a rectangle or cuboid is read from a buffer") {
    const auto numbers = clpp::make_buffer(ctx, test::iota<int>(24));
    const auto rectangle = clpp::as_grid(numbers, 6, 4).part({1, 2}, {3, 2});
    CHECK(q.read(rectangle) == ints{13, 14, 15, 19, 20, 21});
    CHECK(q.async().read(rectangle.part({1, 1}, {2, 1})).get() == ints{20, 21});

    ints packed(4);
    q.read(clpp::as_grid(numbers, 4, 3, 2).part({1, 2, 0}, {2, 1, 2}), packed);
    CHECK(packed == ints{9, 10, 21, 22});

    ints framed(12);
    q.async().read(rectangle, clpp::as_grid(framed, 4, 3).part({1, 1}, {3, 2})).wait();
    CHECK(framed == ints{0, 0, 0, 0, 0, 13, 14, 15, 0, 19, 20, 21});
}

TEST_CASE_METHOD(test::on_device, "a rectangle is written to a buffer") {
    const auto numbers = clpp::make_buffer(ctx, ints(9));
    const auto square = clpp::as_grid(numbers, 3, 3);
    q.write(square.part({0, 0}, {1, 3}), ints{1, 2, 3});
    const ints host = test::iota<int>(8);
    q.async()
        .write(square.part({1, 1}, {2, 2}), clpp::as_grid(host, 4, 2).part({2, 0}, {2, 2}))
        .wait();
    CHECK(q.read(numbers) == ints{1, 0, 0, 2, 2, 3, 3, 6, 7});
}

TEST_CASE_METHOD(test::on_device, "a rectangle is copied between buffers of different widths") {
    const clpp::buffer<const int> from = clpp::make_buffer(ctx, test::iota<int>(8));
    const auto into = clpp::make_buffer(ctx, ints(9));
    q.copy(clpp::as_grid(from, 4, 2).part({2, 0}, {2, 2}),
           clpp::as_grid(into, 3, 3).part({0, 1}, {2, 2}));
    CHECK(q.read(into) == ints{0, 0, 0, 2, 3, 0, 6, 7, 0});
}

TEST_CASE_METHOD(test::on_device, "commands on an empty rectangle do nothing") {
    const auto nothing = clpp::as_grid(clpp::buffer<int>{ctx, 0}, 0, 5);
    CHECK(q.read(nothing).empty());
    CHECK_NOTHROW(q.write(nothing, ints{}));
    CHECK_NOTHROW(q.async().copy(nothing, nothing).wait());
}

TEST_CASE_METHOD(test::on_device, "a rectangle that does not fit is refused with the cause") {
    const clpp::buffer<int> numbers{ctx, 12};
    const auto rows = clpp::as_grid(numbers, 4, 3);
    ints host(12);
    CHECK_ERROR(clpp::argument_error, clpp::as_grid(numbers, 5, 3), "5 x 3", "has 12");
    CHECK_ERROR(clpp::argument_error, clpp::as_grid(host, SIZE_MAX / 2 + 7, 2), "can count");
    CHECK_ERROR(clpp::argument_error, rows.part({3, 0}, {2, 1}), "4 x 3");
    CHECK_ERROR(clpp::argument_error, q.read(rows.part({0, 0}, {2, 2}), host), "2 x 2", "has 12");
    CHECK_ERROR(clpp::argument_error, q.write(rows, clpp::as_grid(host, 3, 4)), "3 x 4", "4 x 3");
    CHECK_ERROR(clpp::argument_error, clpp::queue{clpp::context{dev}}.read(rows),
                "another context");
}
