#include "fixture.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace {

struct with_sorting : test::on_each_path {
    /// The largest of `sizes` are for the tree of sums, and would take the host minutes to sort.
    /// This one is enough for a GPU's large tiles.
    [[nodiscard]] std::vector<std::size_t> sort_sizes() const {
        std::vector<std::size_t> all = sizes();
        std::ranges::for_each(all, [](std::size_t& n) { n = std::min<std::size_t>(n, 900'001); });
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

    /// Sorts by key with the indices as values, and compares both with std::stable_sort.
    template <class Key, class Compare, class OnHost>
    void check_stable(const clpp::algorithms& alg, const std::vector<Key>& keys, Compare compare,
                      OnHost on_host) {
        std::vector<cl_uint> order = test::iota<cl_uint>(keys.size());
        const auto sorted = upload(keys);
        const auto values = upload(order);
        alg.sort_by_key(sorted, values, compare);
        std::ranges::stable_sort(order,
                                 [&](cl_uint a, cl_uint b) { return on_host(keys[a], keys[b]); });
        std::vector<Key> expected(keys.size());
        std::ranges::transform(order, expected.begin(), [&](cl_uint index) { return keys[index]; });
        CHECK_SAME(q.read(values), order);
        CHECK_SAME(q.read(sorted), expected);
    }

    template <class Key>
    void check_floating(const clpp::algorithms& alg, auto compare) {
        using limits = std::numeric_limits<Key>;
        const std::array<Key, 10> special{Key(0.0F),           Key(-0.0F),
                                          limits::infinity(),  Key(-limits::infinity()),
                                          limits::quiet_NaN(), Key(-limits::quiet_NaN()),
                                          limits::lowest(),    limits::denorm_min(),
                                          Key(1.5F),           Key(-1.5F)};
        std::vector<Key> keys(4000);
        std::ranges::generate(keys, [&] { return special.at(generator() % special.size()); });
        check_stable(alg, keys, compare, [&](double a, double b) {
            return !std::isnan(a) && (std::isnan(b) || compare(a, b));
        });
    }
};

} // namespace

TEST_CASE_METHOD(with_sorting, "numbers are sorted whichever of their digits differ") {
    const clpp::algorithms alg = choose_path();
    const std::array masks{~0U, 0xFFFFU, 0xFF0000U, 0U, 0xFF00FFF0U};
    std::size_t next = 0;
    for (const std::size_t n : sort_sizes()) {
        const cl_uint mask = masks.at(next++ % masks.size());
        CAPTURE(n, mask);
        auto keys = random<cl_uint>(n);
        std::ranges::for_each(keys,
                              [&](cl_uint& key) { key = (key & mask) | (0x5A5A5A5AU & ~mask); });
        const auto sorted = upload(keys);
        alg.sort(sorted);
        std::ranges::sort(keys);
        CHECK_SAME(q.read(sorted), keys);
    }
}

TEST_CASE_METHOD(with_sorting, "a descending sort keeps equal keys in their order",
                 "[stable-sort]") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sort_sizes()) {
        CAPTURE(n);
        auto keys = random<int>(n, 300);
        std::ranges::for_each(keys, [](int& key) {
            key = key == 0 ? INT_MIN : key == 1 ? INT_MAX : key - 150;
        });
        check_stable(alg, keys, [](auto a, auto b) { return b < a; }, std::greater{});
    }
}

TEST_CASE_METHOD(with_sorting, "zeros are equal keys and NaNs go last", "[stable-sort]") {
    const clpp::algorithms alg = choose_path();
    check_floating<float>(alg, std::less{});
    check_floating<double>(alg, std::greater{});
    check_floating<clpp::half>(alg, std::less{});
}

TEST_CASE_METHOD(with_sorting, "keys of one byte and of eight are sorted") {
    const clpp::algorithms alg = choose_path();
    check_stable(alg, random<cl_char>(9001), std::less<cl_char>{}, std::less{});
    check_stable(alg, random<cl_long>(9001), std::less{}, std::less{});
}

TEST_CASE_METHOD(with_sorting, "a sort by any comparison is stable and loses no key",
                 "[sort-is-a-permutation]") {
    const clpp::algorithms alg = choose_path();
    const auto by_last_digit = [](auto a, auto b) { return !(a % 10U >= b % 10U); };
    for (const std::size_t n : sort_sizes()) {
        CAPTURE(n);
        check_stable(alg, random<cl_uint>(n), by_last_digit, by_last_digit);
    }
}

TEST_CASE_METHOD(with_sorting, "a comparison that is no order still loses no element",
                 "[sort-is-a-permutation]") {
    const clpp::algorithms alg = choose_path();
    const auto check_permutes = [&](auto compare) {
        // These take an odd and an even number of passes.
        for (const std::size_t n : {std::size_t{100}, std::size_t{5000}, std::size_t{9001}}) {
            CAPTURE(n);
            std::vector<float> keys(n);
            std::ranges::generate(keys, [&] {
                return generator() % 50 == 0 ? NAN : static_cast<float>(generator() % 2001) - 1000;
            });
            const auto sorted = upload(keys);
            const auto places = upload(test::iota<cl_uint>(n));
            alg.sort_by_key(sorted, places, compare);

            std::vector<cl_uint> order = q.read(places);
            std::vector<float> expected(n);
            std::ranges::transform(order, expected.begin(), [&](cl_uint i) { return keys.at(i); });
            CHECK_SAME(q.read(sorted), expected);
            std::ranges::sort(order);
            CHECK_SAME(order, test::iota<cl_uint>(n));
        }
    };
    check_permutes([](auto a, auto b) { return abs(a) - abs(b) < 0; });
    check_permutes([](auto a, auto b) { return fmod(a * 7.0F + b * 3.0F, 5.0F) < 1.0F; });
}

TEST_CASE_METHOD(with_sorting, "large structs fit a device with little room", "[large-elements]") {
    SKIP_ON(reloads_after_barriers, dev);
    SKIP_ON(slow_with_large_structs, dev);
    using record = std::array<cl_uint, 250>;
    profile small = tiled({});
    small.largest_group = 24;
    small.local_bytes = GENERATE(1024U, 32U << 10U);
    const clpp::algorithms alg = clpp::detail::make_algorithms(q, small);
    const auto keys = random<cl_ushort>(300, 50);
    std::vector<record> records(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        records[i].fill(static_cast<cl_uint>(i));
        records[i][0] = keys[i];
    }
    const auto uploaded = upload(records);

    alg.sort_by_key(upload(keys), uploaded);
    std::ranges::stable_sort(records, {}, [](const record& one) { return one[0]; });
    CHECK_SAME(q.read(uploaded), records);

    const auto last = [](auto /*earlier*/, auto later) { return later; };
    CHECK(alg.reduce(uploaded, record{}, last) == records.back());
    alg.exclusive_scan(uploaded, uploaded, records.back(), last);
    std::ranges::rotate(records, records.end() - 1);
    CHECK_SAME(q.read(uploaded), records);
}

TEST_CASE_METHOD(with_sorting, "a comparison of computed keys goes by digits", "[stable-sort]") {
    const clpp::algorithms alg = choose_path();
    const auto by_remainders = [by = 7](auto a, auto b) {
        // The second key is descending.
        return std::tuple{a % by, clpp::convert<float>(b / 100), a > 0} <
               std::tuple{b % by, clpp::convert<float>(a / 100), b > 0};
    };
    for (const std::size_t n : {std::size_t{1}, std::size_t{9001}}) {
        check_stable(alg, random<cl_short>(n), by_remainders, by_remainders);
    }
    for (const std::string& text : alg.sources()) {
        CHECK(text.find("merge_runs") == std::string::npos);
    }
}

TEST_CASE_METHOD(with_sorting, "keys that only look alike are merged") {
    const clpp::algorithms alg{q};
    const auto keys = upload(std::vector{3, 1, 2});
    alg.sort(keys, [one = 1, none = 0](auto a, auto b) { return (2 * a) + one < (2 * b) + none; });
    CHECK(q.read(keys) == std::vector{1, 2, 3});
    CHECK(alg.sources().back().find("merge_runs") != std::string::npos);
}

TEST_CASE_METHOD(with_sorting, "any output is sorted, by digits and by merging") {
    const clpp::algorithms alg = choose_path();
    const auto firsts = random<cl_uchar>(5000, 4);
    const auto seconds = random<float>(5000, 100);
    std::vector<cl_uint> expected = test::iota<cl_uint>(5000);
    std::ranges::stable_sort(expected, {},
                             [&](cl_uint i) { return std::pair{firsts[i], seconds[i]}; });
    const auto check = [&](auto compare) {
        const auto order = room<cl_uint>(5000);
        const auto rows = views::zip(upload(firsts), upload(seconds));
        alg.iota(order | views::reverse);
        alg.sort_by_key(rows, order | views::reverse, compare);
        CHECK_SAME(read(alg, order | views::reverse), expected);
        CHECK(alg.count_if(rows | views::pairwise,
                           [](auto both) { return get<1>(both) < get<0>(both); }) == 0);
    };
    check(std::less{});
    check([](auto a, auto b) { return !(a >= b); });
}

TEST_CASE_METHOD(with_sorting, "a search orders NaNs as the sort does") {
    const clpp::algorithms alg{q};
    const auto check = [&](auto compare) {
        const auto keys = upload(std::vector{3.0F, NAN, 1.0F, NAN, 2.0F});
        const auto ranks = room<cl_uint>(5);
        alg.sort(keys, compare);
        alg.lower_bound(keys, keys, ranks, compare);
        CHECK(q.read(ranks) == std::vector{0U, 1U, 2U, 3U, 3U});
    };
    check(std::less{});
    check([](auto a, auto b) { return abs(a) > abs(b); });
}

TEST_CASE_METHOD(with_sorting, "misaligned host memory is refused before the keys change") {
    alignas(clpp::float4) std::array<float, 13> host{};
    const auto values = clpp::use_host_memory(ctx, std::span{host}.subspan(1)).as<clpp::float4>();
    const auto keys = upload(std::vector{3, 2, 1});
    const auto sort = [&] { clpp::algorithms{q}.sort_by_key(keys, values); };
    if (test::bug::works_in_host_memory.affects(dev)) {
        CHECK_ERROR(clpp::argument_error, sort(), "sort_by_key", "aligned to 16");
        CHECK(q.read(keys) == std::vector{3, 2, 1});
    } else {
        sort();
        CHECK(q.read(keys) == std::vector{1, 2, 3});
    }
}
