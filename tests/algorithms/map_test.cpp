#include "fixture.hpp"

TEST_CASE_METHOD(test::on_each_path, "iota and transform agree with the standard library",
                 "[races]") {
    const clpp::algorithms alg = choose_path();
    const auto mix = [](auto a, auto b, auto c) { return (a * b) - c; };
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        const auto numbers = room<cl_long>(n);
        alg.iota(numbers, -5);
        std::vector<cl_long> expected = test::iota<cl_long>(n, -5);
        CHECK_SAME(q.read(numbers), expected);

        const auto bytes = random<cl_uchar>(n);
        const auto shorts = random<cl_short>(n);
        alg.transform(upload(bytes), upload(shorts), numbers, numbers, mix);
        for (std::size_t i = 0; i < n; ++i) {
            expected[i] = mix(bytes[i], shorts[i], expected[i]);
        }
        CHECK_SAME(q.read(numbers), expected);
    }
}

TEST_CASE_METHOD(test::on_each_path, "gather and scatter can skip indices outside the range") {
    const clpp::algorithms alg = choose_path();
    using triple = std::array<cl_uchar, 3>;
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        std::vector<int> indices = test::iota<int>(n, -2);
        std::ranges::shuffle(indices, generator);
        std::vector<triple> values(n);
        std::ranges::generate(values,
                              [&] { return triple{1, static_cast<cl_uchar>(generator()), 2}; });
        std::vector<triple> gathered(n);
        std::vector<triple> scattered(n / 2);
        for (std::size_t i = 0; i < n; ++i) {
            if (const auto index = static_cast<std::size_t>(indices[i]); index < n / 2) {
                gathered[i] = values[index];
                scattered[index] = values[i];
            }
        }
        const auto whole = room<triple>(n);
        const auto some = room<triple>(n / 2);
        alg.gather(upload(indices), clpp::make_buffer(ctx, values).part(0, n / 2), whole,
                   clpp::skip_outside);
        alg.scatter(upload(values), upload(indices), some, clpp::skip_outside);
        CHECK_SAME(q.read(whole), gathered);
        CHECK_SAME(q.read(some), scattered);
    }
}

TEST_CASE_METHOD(test::on_each_path, "lower_bound finds the place of each value") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        std::vector<int> sorted(n); // The even numbers below 500, descending and repeated.
        for (std::size_t i = 0; i < n; ++i) {
            sorted[i] = 2 * static_cast<int>((n - 1 - i) * 250 / n);
        }
        const std::vector<int> values = test::iota<int>(503, -1);
        std::vector<cl_uint> expected(values.size());
        std::ranges::transform(values, expected.begin(), [&](int value) {
            return static_cast<cl_uint>(std::ranges::lower_bound(sorted, value, std::greater{}) -
                                        sorted.begin());
        });
        const auto places = room<cl_uint>(values.size());
        alg.lower_bound(upload(sorted), upload(values), places, std::ranges::greater{});
        CHECK_SAME(q.read(places), expected);
    }
}

TEST_CASE_METHOD(test::on_each_path, "histogram counts few bins and many") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sizes()) {
        const std::size_t bins = n % 2 == 0 ? 7 : 5000;
        CAPTURE(n, bins);
        const auto values = random<int>(n, bins + 20);
        std::vector<cl_uint> expected(bins);
        for (const int value : values) {
            if (const auto bin = static_cast<std::size_t>(value - 10); bin < bins) {
                ++expected[bin];
            }
        }
        const auto counts = upload(std::vector<cl_uint>(bins, 99));
        alg.histogram(upload(values), counts, [](auto value) { return value - 10; });
        CHECK_SAME(q.read(counts), expected);
    }
    const auto counts = room<cl_uint>(2);
    alg.histogram(upload(std::vector{-0.5F, 0.5F, 1.0F, 1.9F, 2.0F, NAN, 1e30F}), counts);
    CHECK(q.read(counts) == std::vector{1U, 2U});
}
