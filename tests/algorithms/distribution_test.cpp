// The kinds of data for which an algorithm has a way of its own.
#include "fixture.hpp"

TEST_CASE_METHOD(test::on_each_path, "bytes and shorts are all read, wherever they start and end") {
    const clpp::algorithms alg = choose_path();
    const auto check = [&]<class T>(const std::vector<T>& values) {
        const auto all = clpp::make_buffer(ctx, values);
        for (const std::size_t first : {0U, 1U, 15U}) {
            for (const std::size_t n :
                 {std::size_t{1}, std::size_t{16}, std::size_t{47}, values.size() - first}) {
                CAPTURE(sizeof(T), first, n);
                const auto some = std::span{values}.subspan(first, n);
                CHECK(alg.reduce(all.part(first, n)) ==
                      std::accumulate(some.begin(), some.end(), cl_long{0}));
                CHECK(alg.max_element(all.part(first, n)) ==
                      static_cast<std::size_t>(std::ranges::max_element(some) - some.begin()));
            }
        }
    };
    const std::size_t n = test::bug::is_slow.affects(dev) ? 9001 : 300'001;
    check(random<cl_char>(n));
    check(random<cl_short>(n));
}

TEST_CASE_METHOD(test::on_each_path, "a table of bytes is not read past its end", "[races]") {
    const clpp::algorithms alg = choose_path();
    const auto table = upload(std::vector<cl_uchar>(40, 2));
    const auto padded = [&](auto row) { return clpp::lookup(table, get<0>(row), cl_uchar{1}); };
    CHECK(alg.reduce(views::repeat(0, 5000) | views::enumerate | views::transform(padded)) == 5040);
}

TEST_CASE_METHOD(test::on_each_path, "a histogram counts a hot bin among any number of bins") {
    const clpp::algorithms alg = choose_path();
    const std::size_t n = test::bug::is_slow.affects(dev) ? 9001 : 300'001;
    for (const std::size_t bins : {1U, 256U, 4096U, 8192U, 8193U, 70'000U}) {
        CAPTURE(bins);
        auto values = random<cl_uint>(n, bins + 3);
        std::vector<cl_uint> expected(bins + 3);
        for (cl_uint& value : values) {
            value = generator() % 4 == 0 ? value : static_cast<cl_uint>(bins - 1);
            ++expected[value];
        }
        expected.resize(bins);
        const auto counts = room<cl_uint>(bins);
        alg.histogram(upload(values), counts);
        CHECK_SAME(q.read(counts), expected);
    }
    const auto counts = room<cl_uint>(9);
    alg.histogram(upload(std::vector<cl_uchar>(n, 7)), counts);
    CHECK(q.read(counts) == std::vector<cl_uint>{0, 0, 0, 0, 0, 0, 0, static_cast<cl_uint>(n), 0});
}

TEST_CASE_METHOD(test::on_each_path, "keys that are in order but for one step are sorted") {
    const clpp::algorithms alg = choose_path();
    const std::size_t n = test::bug::is_slow.affects(dev) ? 8300 : 40'000;
    // The step lies at the edge of a tile, or of a work-item's share. With `n`, there is none.
    for (const std::size_t step :
         {std::size_t{1}, std::size_t{2048}, std::size_t{9216}, std::size_t{16'384}, n - 1, n}) {
        if (step <= n) {
            CAPTURE(step);
            const std::vector<int> expected = test::iota<int>(n);
            std::vector<int> keys = expected;
            std::ranges::rotate(keys, keys.end() - static_cast<std::ptrdiff_t>(step));
            const auto sorted = upload(keys);
            alg.sort(sorted);
            CHECK_SAME(q.read(sorted), expected);
        }
    }
}

TEST_CASE_METHOD(test::on_each_path, "runs of keys may have any length") {
    const clpp::algorithms alg = choose_path();
    const std::size_t n = test::bug::is_slow.affects(dev) ? 6000 : 33'000;
    for (const std::size_t length : {1U, 2U, 100U, 2816U, 5376U, 8192U, 40'000U}) {
        CAPTURE(length);
        std::vector<cl_uint> keys = test::iota<cl_uint>(n);
        const std::size_t runs = ((n - 1) / length) + 1;
        std::vector<float> totals(runs);
        for (cl_uint& key : keys) {
            key /= static_cast<cl_uint>(length);
            ++totals[key];
        }
        const auto uploaded = upload(keys);
        const auto firsts = room<cl_uint>(runs);
        const auto sums = room<float>(runs);
        CHECK(alg.reduce_by_key(uploaded, views::repeat(1.0F, n), firsts, sums) == runs);
        CHECK_SAME(q.read(firsts), test::iota<cl_uint>(runs));
        CHECK_SAME(q.read(sums), totals);

        const auto counts = room<int>(runs);
        CHECK(alg.reduce_by_key(uploaded, views::repeat(1, n), clpp::discard, counts) == runs);
        CHECK(std::ranges::equal(q.read(counts), totals, {},
                                 [](int count) { return static_cast<float>(count); }));

        REQUIRE(alg.unique(uploaded) == runs);
        CHECK_SAME(q.read(uploaded.whole().part(3, runs)), test::iota<cl_uint>(runs));
    }
}

TEST_CASE_METHOD(test::on_each_path, "a sum of floats has each element once") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        const auto values = random<float>(n, 2); // The sums are exact.
        CHECK(alg.reduce(upload(values)) == std::accumulate(values.begin(), values.end(), 0.0F));
    }
}

TEST_CASE_METHOD(test::on_each_path, "a merge sort carries values of any size") {
    const clpp::algorithms alg = choose_path();
    const auto by_last_digit = [](auto a, auto b) { return !(a % 10U >= b % 10U); };
    using record = std::array<cl_uint, 5>;
    const auto keys = random<cl_uint>(5001);
    std::vector<record> records(keys.size());
    std::ranges::transform(keys, records.begin(), [](cl_uint key) { return record{key, 1, ~key}; });
    const auto uploaded = upload(records);
    alg.sort_by_key(upload(keys), uploaded, by_last_digit);
    std::ranges::stable_sort(records, by_last_digit, [](const record& one) { return one[0]; });
    CHECK_SAME(q.read(uploaded), records);
}
