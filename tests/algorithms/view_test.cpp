// Views as the inputs and the outputs of the algorithms.
#include "fixture.hpp"

#include <clpp/usm.hpp>

namespace {

using ints = std::vector<int>;
using clpp::argument_error;

struct with_views : test::on_each_path {
    clpp::algorithms alg{q};
};

} // namespace

TEST_CASE_METHOD(with_views, "views know their sizes, and refuse bad ones") {
    const auto five = room<int>(5);
    CHECK((five | views::take(9)).size() == 5);
    CHECK((five | views::drop(9)).size() == 0);
    CHECK((five | (views::drop(1) | views::stride(3))).size() == 2);
    CHECK(views::chunk(five, 2).size() == 3);
    CHECK((room<int>(0) | views::pairwise).size() == 0);
    CHECK((five | views::segments(room<int>(0))).size() == 0);
    CHECK(views::iota(INT_MIN, INT_MAX).size() == UINT_MAX);
    CHECK(views::iota(cl_uchar{0}, 256).size() == 256);
    CHECK_ERROR(argument_error, views::zip(five, room<int>(4)), "zip", "5 elements", "has 4");
    CHECK_ERROR(argument_error, views::iota(3, 2), "from 3 up to 2");
    CHECK_ERROR(argument_error, views::iota(cl_uchar{0}, 257), "uchar");
    CHECK_ERROR(argument_error, five | views::take(-1), "-1");
    CHECK_ERROR(argument_error, five | views::stride(0), "at least 1");
    CHECK_ERROR(argument_error, five | views::chunk(0), "at least 1");
    CHECK_ERROR(argument_error,
                views::cartesian_product(views::iota(0, 1 << 20), views::iota(0, 1 << 20)),
                "at most 4000000000");
    CHECK_ERROR(argument_error, alg.reduce(views::repeat(1, 4'000'000'001)), "at most 4000000000");
}

TEST_CASE_METHOD(with_views, "a view keeps its buffers, and a tuple is stored through a zip") {
    const auto rows = views::zip(clpp::make_buffer(ctx, {1, 2, 3}), views::iota(-1, 2)) |
                      views::transform([](auto row) {
                          const auto [a, b] = row;
                          return std::tuple{a * b, std::pair{a > 1, 0.5F}};
                      });
    const auto [products, rest] = alg.to_buffer(rows);
    CHECK(q.read(products) == ints{-1, 0, 3});
    CHECK(q.read(get<0>(rest)) == std::vector<cl_uchar>{0, 1, 1});
    CHECK(q.read(get<1>(rest)) == std::vector(3, 0.5F));
    alg.copy(rows, views::zip(products | views::reverse, clpp::discard));
    CHECK(q.read(products) == ints{3, 0, -1});
}

TEST_CASE_METHOD(test::on_each_path, "sums and selections read and write views") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        const auto bytes = random<cl_uchar>(n);
        const auto rows = views::zip(upload(bytes), views::iota(cl_long{0}, n));
        std::vector<cl_long> sums(n);
        std::vector<cl_long> places;
        for (std::size_t i = 0; i < n; ++i) {
            sums[n - 1 - i] = bytes[i] + (i != 0 ? sums[n - i] : 0);
            if (bytes[i] > 99) {
                places.push_back(static_cast<cl_long>(i));
            }
        }
        CHECK(alg.reduce(rows) == std::tuple{n != 0 ? sums[0] : 0, n * (n - 1) / 2});

        const auto output = room<cl_long>(n);
        alg.inclusive_scan(rows, views::zip(output | views::reverse, clpp::discard));
        CHECK_SAME(q.read(output), sums);

        const auto exact = room<cl_long>(places.size());
        CHECK(alg.copy_if(rows, views::zip(clpp::discard, exact),
                          [](auto row) { return get<0>(row) > 99; }) == places.size());
        CHECK_SAME(q.read(exact), places);
    }
}

TEST_CASE_METHOD(test::on_each_path, "the algorithms that work in place take a zip") {
    const clpp::algorithms alg = choose_path();
    const auto keys = upload(ints{1, 1, 2, 2, 1, 3});
    const auto tags = upload(std::vector<cl_short>{7, 7, 8, 9, 7, 7});
    const auto rows = views::zip(keys, tags);
    CHECK(alg.unique(rows) == 5);
    CHECK(alg.stable_partition(rows | views::take(5), [](auto row) { return get<1>(row) > 7; }) ==
          2);
    CHECK(q.read(keys) == ints{2, 2, 1, 1, 3, 3});
    CHECK(q.read(tags) == std::vector<cl_short>{8, 9, 7, 7, 7, 7});
    CHECK(alg.max_element(rows) == 4);

    const auto counts = room<cl_uint>(4);
    CHECK(alg.reduce_by_key(rows, views::repeat(1, 6), clpp::discard, counts) == 4);
    CHECK(q.read(counts) == std::vector{1U, 1U, 2U, 2U});
    alg.histogram(keys | views::drop(1), counts | views::reverse);
    CHECK(q.read(counts) == std::vector{2U, 1U, 2U, 0U});
}

TEST_CASE_METHOD(with_views, "an output may share memory only where no other element needs it",
                 "[races]") {
    const auto xs = clpp::make_buffer(ctx, test::iota<int>(6));
    const auto evens = xs | views::stride(2);
    const auto odds = xs | views::drop(1) | views::stride(2);
    const auto indices = upload(ints{1, 0, 2, 3, 4, 5});
    CHECK_ERROR(argument_error, alg.copy(xs | views::reverse, xs), "overlaps", "to_buffer");
    CHECK_ERROR(argument_error, alg.copy(evens, xs | views::take(3)), "overlaps");
    CHECK_ERROR(argument_error, alg.copy(xs | views::permute(indices), xs), "overlaps");
    CHECK_ERROR(argument_error, alg.copy(xs.as<cl_short>() | views::take(6), xs), "overlaps");
    CHECK_ERROR(argument_error, alg.copy(views::repeat(std::pair{1, 2}, 5), xs | views::pairwise),
                "overlaps");
    CHECK_ERROR(argument_error, alg.sort(views::zip(xs, xs | views::reverse)), "overlaps");
    CHECK_ERROR(argument_error, alg.sort(xs | views::permute(xs)), "overlaps");
    CHECK_ERROR(argument_error, alg.into(xs.part(5, 1)).reduce(odds), "overlaps");
    CHECK_ERROR(
        argument_error,
        alg.transform(views::iota(0, 6), xs, [&](auto i) { return clpp::lookup(xs, i + 1, 0); }),
        "overlaps");
    CHECK(q.read(xs) == test::iota<int>(6));

    alg.copy(views::zip(odds, evens), views::zip(evens, odds));
    CHECK(q.read(xs) == ints{1, 0, 3, 2, 5, 4});
    alg.copy(odds | views::reverse, evens);
    CHECK(q.read(xs) == ints{4, 0, 2, 2, 0, 4});
    alg.copy(xs | views::take(3), xs | views::drop(3));
    alg.inclusive_scan(xs | views::reverse, xs | views::reverse);
    CHECK(q.read(xs) == ints{12, 8, 8, 6, 2, 2});
}

TEST_CASE_METHOD(with_views, "unified memory is a range") {
    SKIP_IF(!dev.has_extension("cl_intel_unified_shared_memory"), "no unified shared memory");
    const clpp::usm<int> shared{ctx, dev, 4};
    alg.copy(upload(ints{3, 1, 3, 2}), shared);
    alg.sort(shared);
    CHECK(alg.unique(shared) == 3);
    CHECK(ints(shared.begin(), shared.end()) == ints{1, 2, 3, 3});
    CHECK_ERROR(argument_error, alg.copy(shared | views::reverse, shared), "overlaps");
}

TEST_CASE_METHOD(with_views, "shared virtual memory is a range") {
    SKIP_IF(dev.try_get_info<clpp::device_info::svm_capabilities>().value_or(0) == 0,
            "no shared virtual memory");
    const clpp::svm<int> shared{ctx, 4};
    alg.iota(shared | views::reverse);
    CHECK(q.read(shared) == ints{3, 2, 1, 0});
}

TEST_CASE_METHOD(test::on_device, "one permuted view can be scanned in place, but not two") {
    const clpp::algorithms alg{q};
    const auto matrix = clpp::make_buffer(ctx, {1, 2, 3, 4});
    const auto order = clpp::make_buffer(ctx, {0, 2, 1, 3});
    const auto by_columns = matrix | views::permute(order);
    alg.inclusive_scan_by_key(clpp::make_buffer(ctx, {0, 0, 1, 1}), by_columns, by_columns);
    CHECK(q.read(matrix) == std::vector{1, 2, 4, 6});
    CHECK_ERROR(clpp::argument_error, alg.copy(by_columns | views::reverse, by_columns),
                "overlaps");
    CHECK_ERROR(clpp::argument_error,
                alg.copy(by_columns | views::drop(1), by_columns | views::take(3)), "overlaps");
    CHECK_ERROR(clpp::argument_error, alg.copy(matrix | views::permute(matrix), by_columns),
                "overlaps");
}
