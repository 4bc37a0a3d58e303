// top_k, nth_element and shuffle.
#include "fixture.hpp"

#include <cmath>
#include <limits>
#include <map>

namespace {

struct with_ranks : test::on_each_path {
    [[nodiscard]] std::vector<std::size_t> some_sizes() const {
        std::vector<std::size_t> all = sizes();
        std::erase_if(all, [](std::size_t n) { return n > 900'001; });
        return all;
    }

    /// Compares the indices of the chosen keys with those of a stable sort.
    template <class Key>
    void check_top(const std::vector<Key>& keys, std::size_t count, auto compare, auto goes_first) {
        CAPTURE(keys.size(), count);
        std::vector<cl_uint> order = test::iota<cl_uint>(keys.size());
        std::ranges::stable_sort(order, goes_first, [&](cl_uint i) { return keys[i]; });
        order.resize(count);
        const auto chosen = room<cl_uint>(count);
        alg.top_k(upload(keys) | views::enumerate, views::zip(chosen, clpp::discard), compare,
                  [](auto row) { return std::get<1>(row); });
        CHECK_SAME(q.read(chosen), order);
    }

    clpp::algorithms alg = choose_path();
};

} // namespace

TEST_CASE_METHOD(with_ranks, "top_k gives the front of a stable sort") {
    std::size_t next = 0;
    for (const std::size_t n : some_sizes()) {
        const cl_ulong below = std::array<cl_ulong, 4>{0, 3, 5000, 1}.at(next % 4);
        const std::size_t count =
            std::min(n, std::array<std::size_t, 5>{100, n, 1, n / 2, 0}.at(next++ % 5));
        check_top(random<int>(n, below), count, std::less{}, std::greater{});
    }
}

TEST_CASE_METHOD(with_ranks, "top_k takes NaNs last, and both zeros as equal") {
    using limits = std::numeric_limits<float>;
    const std::array special{0.0F,
                             -0.0F,
                             limits::infinity(),
                             -limits::infinity(),
                             limits::quiet_NaN(),
                             -limits::quiet_NaN(),
                             1.5F,
                             -1.5F};
    std::vector<float> keys(4000);
    std::ranges::generate(keys, [&] { return special.at(generator() % special.size()); });
    for (const std::size_t count : {1500U, 3900U}) {
        check_top(keys, count, std::greater{},
                  [](float a, float b) { return !std::isnan(a) && (std::isnan(b) || a < b); });
    }
}

TEST_CASE_METHOD(with_ranks, "top_k takes keys of several types, and any comparison") {
    const auto keys = random<cl_long>(9001);
    const auto by_two_keys = [](auto a, auto b) {
        const auto low = [](auto x) { return clpp::convert<cl_char>(x & 0x83); };
        return std::tuple{low(a), b} < std::tuple{low(b), a};
    };
    check_top(keys, 1500, by_two_keys, [&](cl_long a, cl_long b) { return by_two_keys(b, a); });
    const auto by_merging = [](auto a, auto b) { return !(a % 10 >= b % 10); };
    check_top(keys, 1500, by_merging, [&](cl_long a, cl_long b) { return by_merging(b, a); });
}

TEST_CASE_METHOD(with_ranks, "nth_element parts the range at its place") {
    const auto coarsely = [](auto x) { return x >> 4U; };
    std::size_t next = 0;
    for (const std::size_t n : some_sizes()) {
        const std::size_t nth =
            std::array{n / 2, std::size_t{0}, n - (n != 0 ? 1 : 0)}.at(next % 3);
        auto keys = random<cl_uint>(n, next++ % 2 == 0 ? 0 : 100);
        CAPTURE(n, nth);
        const auto parted = upload(keys);
        alg.nth_element(parted, nth, {}, coarsely);
        std::vector<cl_uint> found = q.read(parted);
        std::ranges::sort(keys);
        bool is_parted = n == 0 || coarsely(found[nth]) == coarsely(keys[nth]);
        for (std::size_t i = 0; i < n; ++i) {
            is_parted =
                is_parted && coarsely(found[std::min(i, nth)]) <= coarsely(found[std::max(i, nth)]);
        }
        CHECK(is_parted);
        std::ranges::sort(found);
        CHECK_SAME(found, keys);
    }
}

TEST_CASE_METHOD(test::on_device, "nth_element takes structs, and any comparison") {
    const clpp::algorithms alg{q};
    const auto all = clpp::make_buffer(ctx, {test::affine{5, 0}, {1, 1}, {9, 2}, {3, 3}, {7, 4}});
    alg.nth_element(all, 1, std::greater{}, &test::affine::scale);
    CHECK(q.read_at(all, 1) == test::affine{7, 4});
    alg.nth_element(all, 1, [](auto a, auto b) { return !(a >= b); }, &test::affine::scale);
    CHECK(q.read_at(all, 1) == test::affine{3, 3});
}

TEST_CASE_METHOD(with_ranks, "shuffle permutes, in the same way on every path") {
    const clpp::algorithms own{q};
    for (const std::size_t n : {0U, 1U, 2U, 256U, 257U, 8193U}) {
        CAPTURE(n);
        const auto numbers = upload(test::iota<int>(n));
        const auto again = upload(test::iota<int>(n));
        alg.shuffle(numbers, 5);
        own.shuffle(again, 5);
        std::vector<int> found = q.read(numbers);
        CHECK_SAME(found, q.read(again));
        CHECK((n <= 2 || !std::ranges::is_sorted(found)));
        std::ranges::sort(found);
        CHECK_SAME(found, test::iota<int>(n));
    }
}

TEST_CASE_METHOD(test::on_device, "shuffle gives all orders about equally often") {
    SKIP_ON(is_slow, dev);
    const clpp::algorithms alg{q};
    constexpr cl_uint seeds = 4800;
    const auto all =
        alg.to_buffer(views::iota(0U, 4 * seeds) | views::transform([](auto i) { return i % 4U; }));
    for (cl_uint seed = 0; seed < seeds; ++seed) {
        alg.shuffle(all.part(4 * seed, 4), seed);
    }
    std::map<std::vector<cl_uint>, double> counts;
    const std::vector<cl_uint> found = q.read(all);
    for (auto first = found.begin(); first != found.end(); first += 4) {
        ++counts[{first, first + 4}];
    }
    double chi_squared = 0;
    for (const auto& [order, count] : counts) {
        chi_squared += std::pow(count - (seeds / 24.0), 2) / (seeds / 24.0);
    }
    CHECK(counts.size() == 24);
    CHECK(chi_squared < 49.7); // Fair shuffles exceed this once in a thousand times.
}
