// The searches that stop early, minmax_element and remove_if.
#include "fixture.hpp"

#include <limits>

namespace {

constexpr auto is_negative = [](auto x) { return x < 0; };

} // namespace

TEST_CASE_METHOD(test::on_each_path, "find_if gives the first match, wherever that is") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sizes()) {
        std::vector<int> values = random<int>(n, 100);
        CAPTURE(n);
        CHECK(alg.find_if(upload(values), is_negative) == n);
        for (const std::size_t place : {n - 1, n / 2, std::size_t{8193}, std::size_t{0}}) {
            if (place < n) {
                values[place] = -1;
                const auto first = std::ranges::find_if(values, is_negative) - values.begin();
                CHECK(alg.find_if(upload(values), is_negative) == static_cast<std::size_t>(first));
            }
        }
    }
}

TEST_CASE_METHOD(test::on_each_path, "find_if does not go on behind an early match") {
    SKIP_ON(is_slow, dev);
    const clpp::algorithms alg = choose_path();
    const auto table = q.filled(1, 0);
    // From 3,000,000,000 on, the predicate would report a bad index.
    const auto matches = [&](auto i) {
        return clpp::lookup(table, i / 3'000'000'000U) + i == 777U;
    };
    CHECK(alg.find_if(views::iota(0U, 4'000'000'000U), matches) == 777);
}

TEST_CASE_METHOD(test::on_device, "any_of, all_of and none_of answer as the standard's do") {
    const clpp::algorithms alg{q};
    const auto all = clpp::make_buffer(ctx, {1, 2, -3, -4});
    for (const auto& [first, size] : {std::pair{0, 0}, {0, 2}, {0, 4}, {2, 2}}) {
        CAPTURE(first, size);
        const auto some = all.part(first, size);
        CHECK(alg.any_of(some, is_negative) == std::ranges::any_of(q.read(some), is_negative));
        CHECK(alg.all_of(some, is_negative) == std::ranges::all_of(q.read(some), is_negative));
        CHECK(alg.none_of(some, is_negative) == std::ranges::none_of(q.read(some), is_negative));
    }
    CHECK(alg.all_of(all, is_negative, [](auto x) { return -abs(x); }));
}

TEST_CASE_METHOD(test::on_device, "equal and mismatch take ranges of any sizes") {
    const clpp::algorithms alg{q};
    const auto numbers = clpp::make_buffer(ctx, {0, 1, 2, -3});
    CHECK(alg.equal(numbers.part(0, 3), views::iota(0, 3)));
    CHECK(alg.equal(numbers.part(0, 0), views::iota(0, 0)));
    CHECK_FALSE(alg.equal(numbers.part(0, 4), views::iota(0, 4)));
    CHECK_FALSE(alg.equal(numbers.part(0, 3), views::iota(0, 2)));
    CHECK(alg.equal(numbers, views::iota(0, 4), {}, [](auto x) { return abs(x); }));
    CHECK(alg.mismatch(numbers, views::iota(0, 9)) == 3);
    CHECK(alg.mismatch(numbers, views::iota(0, 2)) == 2);
}

TEST_CASE_METHOD(test::on_each_path, "is_sorted sees a descent between any two tiles") {
    const clpp::algorithms alg = choose_path();
    const float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK(alg.is_sorted(room<float>(0)));
    CHECK(alg.is_sorted(upload(std::vector{0.0F, -0.0F, 1.0F, nan, nan})));
    CHECK_FALSE(alg.is_sorted(upload(std::vector{1.0F, nan, 2.0F})));
    const std::vector<float> rising = test::iota<float>(9000);
    CHECK(alg.is_sorted(upload(rising)));
    for (const std::size_t place : {1U, 4096U, 8192U, 8193U, 8999U}) {
        std::vector<float> values = rising;
        values[place] -= 1.5F;
        CHECK_FALSE(alg.is_sorted(upload(values)));
    }
}

TEST_CASE_METHOD(test::on_each_path, "minmax_element gives the first least and the last greatest") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        const auto values = random<cl_short>(n, n % 2 == 0 ? 0 : 9);
        const auto [least, greatest] = std::minmax_element(values.begin(), values.end());
        CHECK(alg.minmax_element(upload(values)) ==
              std::pair{static_cast<std::size_t>(least - values.begin()),
                        static_cast<std::size_t>(greatest - values.begin())});
    }
}

TEST_CASE_METHOD(test::on_device, "minmax_element passes over NaNs") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const auto values = clpp::make_buffer(ctx, {nan, 2.0F, -7.0F, 2.0F, nan});
    const auto [least, greatest] = clpp::algorithms{q}.minmax_element(values);
    CHECK(least == 2);
    CHECK(greatest == 3);
}

TEST_CASE_METHOD(test::on_each_path, "remove_if keeps the rest in their order") {
    const clpp::algorithms alg = choose_path();
    for (const std::size_t n : sizes()) {
        CAPTURE(n);
        std::vector<int> values = random<int>(n);
        const auto all = upload(values);
        std::erase_if(values, is_negative);
        CHECK(alg.remove_if(all, is_negative) == values.size());
        CHECK_SAME(q.read(all.whole().part(3, values.size())), values);
    }
}
