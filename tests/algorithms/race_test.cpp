// One short run of each kernel, in which Oclgrind looks for data races.
#include "fixture.hpp"

namespace {

/// So few elements that Oclgrind can look for races, but more than one work-group takes.
struct with_tiles : test::on_each_path {
    static constexpr std::size_t n = 8300;

    with_tiles() { std::ranges::sort(sorted); }

    clpp::algorithms alg = choose_path();
    std::vector<cl_ushort> values = random<cl_ushort>(n, 700);
    std::vector<cl_ushort> sorted = values;
};

} // namespace

TEST_CASE_METHOD(with_tiles, "selections are right over several tiles", "[races]") {
    const auto is_odd = [](auto x) { return x % 2 == 1; };
    std::vector<cl_ushort> expected = values;
    const auto kept = n - std::ranges::stable_partition(expected, is_odd).size();
    const auto split = upload(values);
    const auto odd = room<cl_ushort>(n);
    CHECK(alg.copy_if(split, odd, is_odd) == kept);
    CHECK(alg.stable_partition(split, is_odd) == kept);
    CHECK_SAME(q.read(split), expected);
    CHECK(alg.count_if(odd, is_odd) == kept);
}

TEST_CASE_METHOD(with_tiles, "a sort of keys is right over several tiles", "[races]") {
    const auto keys = upload(values);
    alg.sort(keys.whole().part(3, 900));
    alg.sort(keys);
    CHECK_SAME(q.read(keys), sorted);
}

TEST_CASE_METHOD(with_tiles, "sorts with values are right over several tiles", "[races]") {
    const auto carried = upload(values);
    alg.sort_by_key(upload(values), carried);
    CHECK_SAME(q.read(carried), sorted);
    q.write(carried, values);
    alg.sort_by_key(upload(values), carried, [](auto a, auto b) { return a - b < 0; });
    CHECK_SAME(q.read(carried), sorted);
}

TEST_CASE_METHOD(with_tiles, "the ways to count each key agree over several tiles", "[races]") {
    const auto keys = upload(sorted);
    const auto counts = room<cl_uint>(700);
    const auto among_many = room<cl_uint>(9000);
    alg.histogram(keys, counts);
    alg.histogram(keys, among_many);
    CHECK_SAME(q.read(among_many.whole().part(3, 700)), q.read(counts));

    std::vector<cl_uint> present = q.read(counts);
    std::erase(present, 0U);
    const auto lengths = room<cl_uint>(present.size());
    CHECK(alg.reduce_by_key(keys, views::repeat(1U, n), clpp::discard, lengths) == present.size());
    CHECK_SAME(q.read(lengths), present);

    const auto firsts = room<cl_uint>(700);
    alg.lower_bound(keys, views::iota(0, 700), firsts);
    alg.exclusive_scan(counts, counts);
    CHECK_SAME(q.read(counts), q.read(firsts));

    CHECK(alg.reduce(keys, 0.0F) == std::accumulate(values.begin(), values.end(), 0.0F));
    CHECK(alg.unique(keys) == present.size());
}

TEST_CASE_METHOD(with_tiles, "segments are right over several tiles", "[races]") {
    const auto keys = upload(values);
    const auto parts = keys | views::segments(upload(std::vector<cl_uint>{0, 5, 5, 100, n}));
    const auto sums = room<cl_uint>(4);
    alg.reduce_each(parts, sums, 0U);
    CHECK(q.read(sums).back() == std::accumulate(values.begin() + 100, values.end(), 0U));
    alg.sort_each(parts);
    CHECK(alg.is_sorted(keys | views::drop(100)));
    CHECK_FALSE(alg.is_sorted(keys | views::drop(5)));
}

TEST_CASE_METHOD(with_tiles, "merges and ranks are right over several tiles", "[races]") {
    const auto evens = upload(sorted) | views::stride(2);
    const auto odds = upload(sorted) | views::drop(1) | views::stride(2);
    const auto all = room<cl_ushort>(n);
    alg.merge(evens, odds, all);
    CHECK_SAME(q.read(all), sorted);
    CHECK(alg.set_union(evens, evens, all) == n / 2);

    const auto greatest = room<cl_ushort>(2);
    alg.top_k(upload(values), greatest);
    CHECK(q.read(greatest) == std::vector{sorted[n - 1], sorted[n - 2]});
}
