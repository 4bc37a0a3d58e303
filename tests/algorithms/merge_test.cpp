// Merges, set operations and binary searches.
#include "fixture.hpp"

#include <iterator>
#include <limits>

namespace {

/// The lower bits of a key tell equal ones apart.
constexpr auto upper_bits = [](auto x) { return x >> 12U; };

struct with_sorted_ranges : test::on_each_path {
    struct inputs {
        std::vector<cl_uint> first, second;
    };

    std::vector<cl_uint> sorted_keys(std::size_t size, cl_ulong different) {
        std::vector<cl_uint> keys = random<cl_uint>(size, different << 12U);
        std::ranges::stable_sort(keys, {}, upper_bits);
        return keys;
    }

    /// With no duplicates to speak of, with short runs, with runs beyond a tile, and with one key.
    std::vector<inputs> all_inputs() {
        std::vector<inputs> all;
        std::vector<std::size_t> totals = sizes();
        totals.insert(totals.end(), {2815, 4863, 4864, 4865, 9728});
        for (const std::size_t n : totals) {
            const std::size_t total = std::min<std::size_t>(n, 900'001);
            const std::size_t first =
                std::array{total / 2, total / 3, total - (total / 50), total, std::size_t{0}}.at(
                    all.size() % 5);
            const cl_ulong different =
                std::array<cl_ulong, 4>{1U << 20U, (total / 5) + 1, 3, 1}.at(all.size() % 4);
            all.push_back({sorted_keys(first, different), sorted_keys(total - first, different)});
        }
        const std::size_t many = test::bug::is_slow.affects(dev) ? 5000 : 50'000;
        for (const cl_ulong different : {1U, 4U, 100U, 20'000U}) {
            all.push_back({sorted_keys(many, different), sorted_keys(many + 1001, different)});
        }
        return all;
    }

    /// The output is exactly as large as the result, so that is counted first.
    void check_set_operation(const auto& by_std, const auto& by_clpp) {
        for (const auto& [first, second] : all_inputs()) {
            CAPTURE(first.size(), second.size());
            std::vector<cl_uint> expected;
            by_std(first, second, std::back_inserter(expected), std::less{}, upper_bits,
                   upper_bits);
            const auto kept = room<cl_uint>(expected.size());
            CHECK(by_clpp(upload(first), upload(second), kept, std::less{}, upper_bits) ==
                  expected.size());
            CHECK_SAME(q.read(kept), expected);
        }
    }

    clpp::algorithms alg = choose_path();
};

} // namespace

TEST_CASE_METHOD(with_sorted_ranges, "merge is stable") {
    for (const auto& [first, second] : all_inputs()) {
        CAPTURE(first.size(), second.size());
        std::vector<cl_uint> expected(first.size() + second.size());
        std::ranges::merge(first, second, expected.begin(), {}, upper_bits, upper_bits);
        const auto merged = room<cl_uint>(expected.size());
        alg.merge(upload(first), upload(second), merged, {}, upper_bits);
        CHECK_SAME(q.read(merged), expected);
    }
}

TEST_CASE_METHOD(with_sorted_ranges, "set_union treats duplicates as the standard does") {
    check_set_operation(std::ranges::set_union,
                        [&](const auto&... all) { return alg.set_union(all...); });
}

TEST_CASE_METHOD(with_sorted_ranges, "set_intersection treats duplicates as the standard does") {
    check_set_operation(std::ranges::set_intersection,
                        [&](const auto&... all) { return alg.set_intersection(all...); });
}

TEST_CASE_METHOD(with_sorted_ranges, "set differences treat duplicates as the standard does") {
    check_set_operation(std::ranges::set_difference,
                        [&](const auto&... all) { return alg.set_difference(all...); });
    check_set_operation(std::ranges::set_symmetric_difference,
                        [&](const auto&... all) { return alg.set_symmetric_difference(all...); });
}

TEST_CASE_METHOD(with_sorted_ranges, "ranges that are not sorted make no access outside") {
    const auto first = upload(random<cl_uint>(9000, 50));
    const auto second = upload(random<cl_uint>(9000, 50));
    const auto out = q.filled(18'002, 99U);
    CHECK(alg.set_intersection(first, second, out.part(1, 9000)) <= 9000);
    CHECK(q.read_at(out, 9001) == 99);
    alg.merge(first, second, out.part(1, 18'000));
    CHECK(q.read_at(out, 0) == 99);
    CHECK(q.read_at(out, 18'001) == 99);
}

TEST_CASE_METHOD(test::on_device, "merges take views of two types, and NaNs as sort leaves them") {
    const clpp::algorithms alg{q};
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const auto floats = clpp::make_buffer(ctx, {0.5F, 2.0F, nan});
    const clpp::buffer<int> origins{ctx, 6};
    alg.merge(views::zip(floats, views::repeat(0, 3)),
              views::zip(views::iota(1, 4), views::repeat(1, 3)),
              views::zip(clpp::discard, origins), {}, [](auto row) { return std::get<0>(row); });
    CHECK(q.read(origins) == std::vector{0, 1, 0, 1, 1, 0});
    CHECK(alg.set_difference(floats, views::iota(1, 4), clpp::discard) == 2);
}

TEST_CASE_METHOD(with_sorted_ranges, "upper_bound finds the end of each run") {
    for (const std::size_t n : {0U, 1U, 1025U, 9001U}) {
        const std::vector<cl_uint> sorted = sorted_keys(n, 500);
        const auto values = random<cl_ushort>(3000, 520);
        std::vector<cl_uint> expected(values.size());
        std::ranges::transform(values, expected.begin(), [&](cl_uint value) {
            return static_cast<cl_uint>(std::ranges::upper_bound(sorted, value, {}, upper_bits) -
                                        sorted.begin());
        });
        const auto found = room<cl_uint>(values.size());
        alg.upper_bound(upload(sorted), upload(values), found, {}, upper_bits);
        CHECK_SAME(q.read(found), expected);
    }
}

TEST_CASE_METHOD(test::on_device, "the bounds of a NaN enclose the NaNs") {
    const clpp::algorithms alg{q};
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const auto sorted = clpp::make_buffer(ctx, {3.0F, 1.0F, 1.0F, nan, nan});
    const auto values = clpp::make_buffer(ctx, {nan, 1.0F, 0.0F});
    const clpp::buffer<cl_uint> found{ctx, 3};
    alg.upper_bound(sorted, values, found, std::greater{});
    CHECK(q.read(found) == std::vector{5U, 3U, 3U});
    alg.lower_bound(sorted, values, found, std::greater{});
    CHECK(q.read(found) == std::vector{3U, 1U, 3U});
}
