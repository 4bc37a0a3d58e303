// What a callable builds, and what a user can see of that.
#include "fixture.hpp"

#include <clpp/trace.hpp>

namespace {

int global_factor = 0;

bool has(const std::string& text, std::string_view part) { return text.find(part) != text.npos; }

} // namespace

TEST_CASE_METHOD(with_callables, "a literal is a constant, and a captured value builds nothing",
                 "[no-rebuild]") {
    const auto numbers = upload(std::vector{1, 2});
    alg.transform(numbers, numbers, [](auto x) { return x * 4321; });
    alg.transform(numbers, numbers, [](auto x) { return x * 1234; });
    REQUIRE(alg.sources().size() == 2);
    CHECK(has(alg.sources()[0], " * 4321;"));
    CHECK(has(alg.sources()[1], " * 1234;"));

    const auto other = room<int>(2);
    for (const int by : {4321, 1234, 1}) {
        alg.transform(numbers, by == 1 ? other : numbers, [by](auto x) { return x / by; });
    }
    CHECK(alg.sources().size() == 3);
    CHECK(q.read(other) == std::vector{1, 2});
}

TEST_CASE_METHOD(with_callables, "a global that changes costs one more build", "[no-rebuild]") {
    const auto numbers = upload(std::vector{1});
    for (const int factor : {2, 2, 3, 5, 2}) {
        global_factor = factor;
        alg.transform(numbers, numbers, [](auto x) { return (x * global_factor) + 1000 - 1000; });
    }
    CHECK(q.read(numbers) == std::vector{120});
    REQUIRE(alg.sources().size() == 2);
    CHECK(has(alg.sources()[1], " + 1000;"));
}

TEST_CASE_METHOD(with_callables, "a fold builds the same for any length", "[no-rebuild]") {
    for (const int length : {16, 256}) {
        const auto table = upload(test::iota<int>(static_cast<std::size_t>(length)));
        CHECK(apply([&](auto x) { return clpp::fold(table | views::reverse, x, std::plus{}); },
                    1) == 1 + (length * (length - 1) / 2));
    }
    CHECK(alg.sources().size() == 1);

    // The steps of a row's view do not become literals of the lambda that folds it.
    for (const int step : {1, 2}) {
        CHECK(alg.transform_reduce(views::iota(step, 9) | views::stride(step) | views::chunk(3), 0,
                                   std::plus{}, [](auto row) {
                                       return clpp::fold(row, 0, std::plus{});
                                   }) == (step == 1 ? 36 : 20));
    }
    CHECK(alg.sources().size() == 2);
}

TEST_CASE_METHOD(with_callables, "a very long callable is cut into parts that keep its meaning") {
    const auto scramble = [](auto x, auto other) {
        for (cl_uint k = 0; k < 450; ++k) {
            x = ((x ^ (x >> 7U)) * ((2 * k) + 1)) + clpp::select(k % 100 == 0, other, 0U);
        }
        return x;
    };
    const auto in_loop = [](auto x) {
        return clpp::fold(views::iota(0U, x % 3U), decltype(scramble){}(x, x),
                          decltype(scramble){}) +
               x;
    };
    CHECK(apply(in_loop, 5U) == scramble(scramble(scramble(5U, 5U), 0U), 1U) + 5);
    CHECK(has(alg.sources().back(),
              test::driver_of(dev) == test::pocl7 ? "((noinline, cold))" : "((noinline))"));
}

TEST_CASE_METHOD(with_callables, "a trace shows the kernels of the algorithms") {
    const clpp::trace log;
    const clpp::queue timed{ctx, dev, CL_QUEUE_PROFILING_ENABLE};
    const clpp::algorithms traced{log.record(timed)};
    const auto numbers = clpp::make_buffer(ctx, {3, 1, 2});
    traced.sort(numbers);
    traced.histogram(numbers, clpp::buffer<cl_uint>{ctx, 4});
    CHECK(traced.reduce(numbers | views::permute(views::iota(0, 2))) == 3);
    CHECK_ERROR(clpp::argument_error, traced.reduce(numbers | views::permute(numbers)), "index 3");
    const std::string table = log.table();
    CHECK(has(table, "histogram: clear_bins"));
    CHECK(has(table, "reduce: reduce_elements"));
}
