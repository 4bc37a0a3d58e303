// A callable that cannot mean on the device what it means in C++ is refused, before any change.
#include "fixture.hpp"

#include <optional>

namespace {

struct with_numbers : with_callables {
    clpp::buffer_part<int> numbers = upload(std::vector{1, 2, 3});

    void check_refused(auto callable, std::string_view advice) {
        CHECK_ERROR(clpp::argument_error, alg.transform(numbers, numbers, callable), advice);
        CHECK(q.read(numbers) == std::vector{1, 2, 3});
    }
};

} // namespace

TEST_CASE_METHOD(with_numbers, "a callable must not advance anything on the host") {
    int next = 0;
    const std::array tables{room<int>(3), room<int>(3)};
    check_refused([&](auto x) { return x + next++; }, "counter");
    check_refused([own = 0](auto x) mutable { return x + own++; }, "counter");
    check_refused([&](auto x) { return x + static_cast<int>(generator() % 2); }, "generator");
    check_refused([&](auto x) { return x + (next++ / 5); }, "counter");
    check_refused([&](auto x) { return clpp::lookup(tables.at(next++ % 2 == 0 ? 0 : 1), x); },
                  "counter");
    check_refused(
        [](auto x) {
            int weight = 0;
            return clpp::fold(views::iota(0, x), 0, [&](auto sum, auto) { return sum + weight++; });
        },
        "loop's state");
    check_refused(
        [](auto x) {
            int rounds = 0;
            const auto total = clpp::fold(views::iota(0, x), 0, [&](auto sum, auto k) {
                ++rounds;
                return sum + k;
            });
            return total / rounds;
        },
        "loop's state");
}

TEST_CASE_METHOD(with_numbers, "a stand-in cannot be kept") {
    check_refused(
        [](auto x) {
            static const auto first = x;
            return x + first;
        },
        "kept");

    // This one is the same for all elements, so its first call is right.
    const auto table = upload(std::vector{100});
    const auto add_entry = [&](auto x) {
        static const auto entry = clpp::lookup(table, 0);
        return entry + x;
    };
    CHECK(alg.transform_reduce(numbers, 0, std::plus{}, add_entry) == 306);
    check_refused(add_entry, "kept");
    check_refused(
        [&](auto x) {
            static auto calls = clpp::lookup(table, 0);
            return x + ++calls;
        },
        "kept");

    check_refused(
        [](auto x) {
            std::optional<decltype(x)> last;
            const auto sum = clpp::fold(views::iota(0, x), 0, [&](auto total, auto k) {
                last.emplace(k);
                return total + k;
            });
            return sum + *last;
        },
        "outside the loop");
}

TEST_CASE_METHOD(with_numbers, "an outer variable cannot be assigned in a branch or a loop") {
    const auto bump = [](auto& y) { return ++y > 0; };
    check_refused([](auto x) { return (x > 1 && (x += 10) > 0) + 0; }, "assigns");
    check_refused(
        [&](auto x) {
            const auto is_small = x < 2;
            const auto either = is_small || bump(x);
            return x + either;
        },
        "clpp::select");
    check_refused(
        [](auto x) {
            clpp::when(x > 1, [&] { x = 0; });
            return x;
        },
        "assigns");
    check_refused(
        [](auto x) {
            return clpp::fold(views::iota(0, 3), 0, [&](auto, auto k) { return x += k; });
        },
        "assigns");

    // A variable of its own is no fault, nor is an assignment before or after.
    const bool yes = true;
    check_alike(
        [&](auto x) {
            auto is_good = x > 1;
            x += 10;
            is_good = is_good && [&](auto copy) { return bump(copy); }(x - 13);
            return x + is_good + (yes && x > 11) + (x > 12 || !yes);
        },
        std::vector{1, 2, 3});
}

TEST_CASE_METHOD(with_numbers, "only for_each writes, and it must not lose an assignment") {
    using clpp::argument_error;
    const auto other = room<int>(3);
    check_refused([&](auto x) { return clpp::atomic_add(other, 0, x); }, "for_each");
    CHECK_ERROR(argument_error, alg.for_each(numbers, [](auto x) { x *= 2; }), "auto&");
    CHECK_ERROR(argument_error, alg.for_each(views::iota(0, 3), [](auto& i) { ++i; }),
                "no place in memory");
    CHECK_ERROR(
        argument_error,
        alg.for_each(numbers,
                     [&](auto x) { clpp::store(other, x % 3, clpp::lookup(other, x % 3) + 1); }),
        "overlaps");
}
