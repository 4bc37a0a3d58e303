// reduce_by_index.
#include "fixture.hpp"

#include <cmath>

namespace {

struct with_bins : test::on_each_path {
    clpp::algorithms alg = choose_path();
    std::size_t size = test::bug::is_slow.affects(dev) ? 3001 : 100'003;
};

} // namespace

TEST_CASE_METHOD(with_bins, "reduce_by_index adds into what the bins hold") {
    for (const std::size_t bins : {1U, 16U, 4096U, 8192U, 8193U, 50'000U}) {
        CAPTURE(bins);
        const auto indices = random<cl_ushort>(size, bins);
        const auto values = random<cl_uint>(size);
        std::vector<cl_uint> expected = random<cl_uint>(bins);
        const auto sums = upload(expected);
        for (std::size_t i = 0; i < size; ++i) {
            expected[indices[i]] += values[i];
        }
        alg.reduce_by_index(upload(indices), upload(values), sums);
        alg.reduce_by_index(room<cl_ushort>(0), room<cl_uint>(0), sums);
        CHECK_SAME(q.read(sums), expected);
    }
}

TEST_CASE_METHOD(with_bins, "reduce_by_index takes a sum, a least and a greatest at once") {
    const auto combine = [](auto a, auto b) {
        using std::get, std::max, std::min;
        return std::tuple{get<0>(a) + get<0>(b), min(get<1>(a), get<1>(b)),
                          max(get<2>(b), get<2>(a)), max(get<3>(a), get<3>(b))};
    };
    const auto spread = [](auto x) { return std::tuple{x, x, x, x + 200}; };
    for (const std::size_t bins : {7U, 3000U}) {
        CAPTURE(bins);
        const auto indices = random<int>(size, bins);
        const auto values = random<cl_char>(size);
        std::vector<float> sums(bins, 0.5F);
        std::vector<int> least(bins, 100);
        std::vector<float> greatest(bins, -100.0F);
        std::vector<cl_uint> shifted(bins);
        const auto columns =
            std::tuple{upload(sums), upload(least), upload(greatest), upload(shifted)};
        for (std::size_t i = 0; i < size; ++i) {
            const auto bin = static_cast<std::size_t>(indices[i]);
            auto row = std::tie(sums[bin], least[bin], greatest[bin], shifted[bin]);
            using numbers = std::tuple<float, int, float, cl_uint>;
            row = combine(numbers{row}, numbers{spread(values[i])});
        }
        alg.reduce_by_index(
            upload(indices), upload(values) | views::transform(spread),
            std::apply([](const auto&... all) { return views::zip(all...); }, columns), combine);
        CHECK_SAME(q.read(std::get<0>(columns)), sums);
        CHECK_SAME(q.read(std::get<1>(columns)), least);
        CHECK_SAME(q.read(std::get<2>(columns)), greatest);
        CHECK_SAME(q.read(std::get<3>(columns)), shifted);
    }
}

TEST_CASE_METHOD(with_bins, "reduce_by_index takes bins of 64 bits") {
    SKIP_IF(!dev.has_extension("cl_khr_int64_base_atomics"), "the device has no wide atomics");
    const auto values = random<cl_long>(size, cl_ulong{1} << 40U);
    const auto sums = q.filled(2, cl_long{0});
    const auto least = q.filled(2, cl_ulong{CL_ULONG_MAX});
    alg.reduce_by_index(
        views::repeat(1, size), views::zip(upload(values), upload(values)), views::zip(sums, least),
        [](auto a, auto b) { return std::pair{get<0>(a) + get<0>(b), min(get<1>(a), get<1>(b))}; });
    CHECK(q.read(sums) ==
          std::vector<cl_long>{0, std::accumulate(values.begin(), values.end(), cl_long{0})});
    CHECK(q.read(least) ==
          std::vector<cl_ulong>{CL_ULONG_MAX, static_cast<cl_ulong>(std::ranges::min(values))});
}

TEST_CASE_METHOD(test::on_device, "reduce_by_index does not round small floats away") {
    SKIP_ON(is_slow, dev);
    constexpr std::size_t n = 10'000'000;
    for (const std::size_t bins : {1U, 100'000U}) {
        const auto sums = q.filled(bins, 0.0F);
        clpp::algorithms{q}.reduce_by_index(views::repeat(0, n), views::repeat(0.1F, n), sums);
        CHECK(std::abs(q.read_at(sums, 0) - 1e6F) < 50);
    }
}

TEST_CASE_METHOD(with_bins, "an index without a bin is reported, or skipped on request") {
    const auto sums = q.filled(4, 0);
    const auto middle = sums.part(1, 2);
    const auto values = upload(std::vector{1, 10, 100});
    CHECK_ERROR(clpp::argument_error,
                (alg.reduce_by_index(upload(std::vector{0, 2, 1}), values, middle), q.finish()),
                "reduce_by_index", "index 2", "range of 2");
    CHECK_ERROR(
        clpp::argument_error,
        (alg.reduce_by_index(upload(std::vector{0, 0, 0}), values, sums.part(1, 0)), q.finish()),
        "index 0", "range of 0");
    q.fill(middle, 0);
    alg.reduce_by_index(upload(std::vector{-1, 1, 2}), values, middle, clpp::skip_outside);
    CHECK(q.read(sums) == std::vector{0, 0, 10, 0});
}
