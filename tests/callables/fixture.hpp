// What the tests of callables share.
#pragma once

#include "algorithms/fixture.hpp"

#include <tuple>
#include <vector>

namespace test {

struct with_callables : on_each_path {
    clpp::algorithms alg{q};

    /// Runs the callable on both sides, and keeps the type that it gives on the host.
    template <class Callable, class... Elements>
    void check_alike(Callable callable, const std::vector<Elements>&... inputs) {
        using given = std::invoke_result_t<Callable, Elements...>;
        using result = std::conditional_t<std::same_as<given, bool>, cl_uchar, given>;
        std::vector<result> expected(std::min({inputs.size()...}));
        for (std::size_t i = 0; i < expected.size(); ++i) {
            expected[i] = callable(inputs[i]...);
        }
        const auto output = room<result>(expected.size());
        alg.transform(upload(inputs)..., output, callable);
        CHECK(q.read(output) == expected);
    }

    /// What the callable gives for one element. A tuple makes one build serve many checks.
    template <class Callable, class T>
    auto apply(const Callable& callable, const T& element) {
        return alg.reduce(
            upload(std::vector{element}) | views::transform(callable),
            typename decltype(clpp::buffer<T>{} | views::transform(callable))::value_type{},
            [](auto /*initial*/, auto result) { return result; });
    }
};

} // namespace test

using test::with_callables;
