#include "fixture.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace {

/// Too large for a selection to put a tile of them in order in local memory.
struct wide {
    std::array<cl_uint, 33> words;
};

} // namespace

template <>
inline constexpr std::string_view clpp::type_name<wide> = "wide";
template <>
inline constexpr std::string_view clpp::type_definition<wide> =
    "typedef struct { uint words[33]; } wide;";

TEST_CASE_METHOD(test::on_each_path, "reductions agree with the standard library") {
    const clpp::algorithms alg = choose_path();
    const auto is_odd = [](auto x) { return x & 1; };
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        const auto values = random<cl_short>(n, 1000);
        const auto uploaded = upload(values);
        CHECK(alg.transform_reduce(uploaded, uploaded, cl_long{5}) ==
              std::inner_product(values.begin(), values.end(), values.begin(), cl_long{5}));
        CHECK(alg.count_if(uploaded, is_odd) ==
              static_cast<std::size_t>(std::ranges::count_if(values, is_odd)));
        CHECK(alg.min_element(uploaded) ==
              static_cast<std::size_t>(std::ranges::min_element(values) - values.begin()));
        CHECK(alg.max_element(uploaded) ==
              static_cast<std::size_t>(std::ranges::max_element(values) - values.begin()));
    }
}

TEST_CASE_METHOD(test::on_each_path, "an operator need not be commutative or have an identity",
                 "[order-of-operands]") {
    const clpp::algorithms alg = choose_path();
    const test::affine first{3, 4};
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        const auto values = random_affines(n);
        const auto uploaded = upload(values);
        CHECK(alg.reduce(uploaded, first, test::composition()) ==
              std::accumulate(values.begin(), values.end(), first, test::compose));

        std::vector<test::affine> expected(n);
        std::exclusive_scan(values.begin(), values.end(), expected.begin(), first, test::compose);
        alg.exclusive_scan(uploaded, uploaded, first, test::composition());
        CHECK_SAME(q.read(uploaded), expected);
    }
}

TEST_CASE_METHOD(test::on_each_path, "scans agree with the standard library, also in place",
                 "[races][scan-edges]") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        const auto bytes = random<cl_uchar>(n);
        std::vector<cl_uint> expected(n);
        std::exclusive_scan(bytes.begin(), bytes.end(), expected.begin(), 7U);
        const auto sums = room<cl_uint>(n);
        alg.exclusive_scan(upload(bytes), sums, 7U);
        CHECK_SAME(q.read(sums), expected);

        std::inclusive_scan(bytes.begin(), bytes.end(), expected.begin(), std::plus{}, 7U);
        alg.inclusive_scan(upload(bytes), sums, std::plus{}, 7U);
        CHECK_SAME(q.read(sums), expected);

        std::partial_sum(expected.begin(), expected.end(), expected.begin());
        alg.inclusive_scan(sums, sums);
        CHECK_SAME(q.read(sums), expected);
        CHECK(q.read(sums.whole().part(0, 3)) == std::vector<cl_uint>(3));
    }
}

TEST_CASE_METHOD(test::on_each_path, "selections agree with the standard library") {
    const clpp::algorithms alg = choose_path();
    const auto is_large = [](auto x) { return x > 1; };
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        const auto values = random<int>(n, 4);
        std::vector<int> expected;
        std::ranges::copy_if(values, std::back_inserter(expected), is_large);
        const auto exact = room<int>(expected.size());
        CHECK(alg.copy_if(upload(values), exact, is_large) == expected.size());
        CHECK_SAME(q.read(exact), expected);

        const auto split = upload(values);
        CHECK(alg.stable_partition(split, is_large) == expected.size());
        expected = values;
        std::ranges::stable_partition(expected, is_large);
        CHECK_SAME(q.read(split), expected);

        expected = values;
        expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
        const auto runs = upload(values);
        REQUIRE(alg.unique(runs) == expected.size());
        CHECK_SAME(q.read(runs.whole().part(3, expected.size())), expected);
    }
}

TEST_CASE_METHOD(test::on_each_path, "selections move elements of any size, however many are kept",
                 "[large-elements]") {
    const clpp::algorithms alg = choose_path();
    const std::size_t n = test::bug::is_slow.affects(dev) ? 600 : 17'000;
    // An element is kept if its first byte is below the limit.
    const auto check = [&]<class T>(const clpp::function<cl_uchar(T)>& first_byte) {
        std::vector<T> values(n);
        std::memcpy(values.data(), random<cl_uchar>(n * sizeof(T)).data(), n * sizeof(T));
        for (const int limit : {0, 100, 256}) {
            CAPTURE(sizeof(T), limit);
            std::vector<T> expected = values;
            const std::size_t kept =
                n - std::ranges::stable_partition(expected, [&](const T& one) {
                        return std::bit_cast<std::array<cl_uchar, sizeof(T)>>(one)[0] < limit;
                    }).size();
            const auto is_kept = [&](auto one) { return first_byte(one) < limit; };
            const auto split = upload(values);
            const auto front = room<T>(kept);
            CHECK(alg.copy_if(split, front, is_kept) == kept);
            CHECK(alg.stable_partition(split, is_kept) == kept);
            CHECK_SAME(q.read(split), expected);
            expected.resize(kept);
            CHECK_SAME(q.read(front), expected);
        }
    };
    check(clpp::function<cl_uchar(cl_uchar)>{"first", "uchar first(uchar x) { return x; }"});
    check(clpp::function<cl_uchar(test::affine)>{"first",
                                                 "uchar first(affine x) { return x.scale; }"});
    check(clpp::function<cl_uchar(clpp::ulong16)>{"first",
                                                  "uchar first(ulong16 x) { return x.s0; }"});
    check(clpp::function<cl_uchar(wide)>{"first", "uchar first(wide x) { return x.words[0]; }"});
}

TEST_CASE_METHOD(test::on_each_path, "reduce_by_key combines each run in its order") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        std::vector<int> keys(n);
        for (std::size_t i = 1; i < n; ++i) { // Short runs, and one over several tiles.
            keys[i] = keys[i - 1] + ((i < n / 4 || i > n / 2) && generator() % 3 == 0 ? 1 : 0);
        }
        const auto values = random_affines(n);
        std::vector<int> firsts;
        std::vector<test::affine> totals;
        for (std::size_t i = 0; i < n; ++i) {
            if (i == 0 || keys[i] != keys[i - 1]) {
                firsts.push_back(keys[i]);
                totals.push_back(values[i]);
            } else {
                totals.back() = test::compose(totals.back(), values[i]);
            }
        }
        const auto output_keys = room<int>(firsts.size());
        const auto output = room<test::affine>(firsts.size());
        CHECK(alg.reduce_by_key(upload(keys), upload(values), output_keys, output, std::equal_to{},
                                test::composition()) == firsts.size());
        CHECK_SAME(q.read(output_keys), firsts);
        CHECK_SAME(q.read(output), totals);
    }
}

TEST_CASE_METHOD(test::on_each_path, "values of any size travel beside their index or count") {
    const clpp::algorithms alg = choose_path();
    std::vector<int> keys = test::iota<int>(9000);
    std::ranges::for_each(keys, [](int& key) { key /= 50; });
    const auto check = [&]<class T>(std::vector<T> values) {
        CAPTURE(sizeof(T));
        const auto totals = room<T>(180);
        CHECK(alg.reduce_by_key(upload(keys), upload(values), room<int>(180), totals) == 180);
        CHECK(q.read(totals) == std::vector<T>(180, 50));
        values[8997] = 0;
        CHECK(alg.min_element(upload(values)) == 8997);
    };
    check(std::vector<cl_char>(keys.size(), 1));
    check(std::vector<cl_long>(keys.size(), 1));
}

TEST_CASE_METHOD(test::on_each_path, "the extremes pass over NaNs", "[extremes-with-nan]") {
    const clpp::algorithms alg = choose_path();
    std::vector<float> values(9000, NAN);
    CHECK(alg.max_element(upload(values)) == 0);
    values[17] = values[8999] = 3;
    values[5000] = -INFINITY;
    CHECK(alg.max_element(upload(values)) == 17);
    CHECK(alg.min_element(upload(values)) == 5000);
    CHECK(alg.max_element(room<float>(0)) == 0);
}

TEST_CASE_METHOD(test::on_each_path, "sums of many floats are accurate and repeatable",
                 "[float-sums]") {
    const clpp::algorithms alg = choose_path();
    const std::size_t n = test::bug::is_slow.affects(dev)        ? 20'000
                          : test::driver_of(dev) == test::nvidia ? 100'000'000
                                                                 : 20'000'000;
    const clpp::buffer<float> values{ctx, n};
    const clpp::buffer<float> sums{ctx, n};
    q.fill(values, 0.1F);
    // One after the other, the last sum would be wrong by several percent.
    const double tolerance = std::log2(n) * std::numeric_limits<float>::epsilon();
    const auto is_close = [&](float sum, std::size_t count) {
        return std::abs((sum / (double{0.1F} * static_cast<double>(count))) - 1) < tolerance;
    };
    CHECK(is_close(alg.reduce(values), n));
    alg.inclusive_scan(values, sums);
    const std::vector<float> first_run = q.read(sums);
    std::size_t count = 0;
    CHECK(std::ranges::all_of(first_run, [&](float sum) { return is_close(sum, ++count); }));
    alg.inclusive_scan(values, sums);
    CHECK_SAME(q.read(sums), first_run);
}
