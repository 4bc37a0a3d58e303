// Seeded random lambdas and chains of views, each compared with the same code on the host.
#include "fixture.hpp"

#include <cstdlib>
#include <functional>
#include <string>

namespace {

using clpp::detail::stand_in;
using clpp::detail::view_index;

/// The number of seeds: `usual`, unless CLPP_TEST_SEEDS asks for another.
unsigned seeds(unsigned usual) {
    const char* const asked = std::getenv("CLPP_TEST_SEEDS");
    return asked != nullptr ? static_cast<unsigned>(std::stoul(asked)) : usual;
}

struct on_host {
    using word = cl_uint;
    std::vector<cl_uint> table;

    [[nodiscard]] word lookup(word index) const { return index < table.size() ? table[index] : 7U; }

    auto fold(word skipped, auto state, const auto& next) const {
        for (std::size_t i = table.size(); i > skipped; --i) {
            state = next(state, table[i - 1]);
        }
        return state;
    }

    static auto loop(auto state, const auto& goes_on, const auto& next) {
        while (goes_on(state)) {
            state = next(state);
        }
        return state;
    }
};

struct in_callable {
    using word = stand_in<cl_uint>;
    clpp::buffer_part<cl_uint> table;

    [[nodiscard]] word lookup(const word& index) const {
        return clpp::select(index < table.size(), clpp::lookup(table, index), 7U);
    }

    auto fold(const word& skipped, const auto& state, const auto& next) const {
        return clpp::fold(table | views::drop(skipped) | views::reverse, state, next);
    }

    static auto loop(const auto& state, const auto& goes_on, const auto& next) {
        return clpp::loop(state, goes_on, next);
    }
};

/// Four variables, each step of which assigns to some from the others. The seed chooses the steps.
template <class Side>
struct random_lambda {
    using word = typename Side::word;
    using variables = std::vector<word>;
    using pair = std::pair<word, word>;

    Side side;

    [[nodiscard]] word run(unsigned seed, variables all, int depth) const {
        std::mt19937 random{seed};
        for (int steps = depth == 0 ? 14 : 3; steps != 0; --steps) {
            const std::size_t first = random() % 4;
            const word a = all[random() % 4];
            const word b = all[random() % 4];
            const auto constant = static_cast<cl_uint>(random() >> (random() % 32));
            const auto choice = static_cast<unsigned>(random() % (depth < 2 ? 12 : 9));
            const pair made = choice < 8 ? pair{compute(choice, a, b, constant), a}
                                         : branch(choice, all, a, b, constant, depth + 1);
            all[first] = all[first] + made.first;
            all[(first + 1) % 4] = all[(first + 1) % 4] ^ made.second;
        }
        return (all[0] * 31U) + (all[1] * 7U) + (all[2] ^ all[3]);
    }

    [[nodiscard]] word compute(unsigned choice, const word& a, const word& b,
                               cl_uint constant) const {
        using clpp::convert, clpp::select;
        switch (choice) {
        case 0:
            return (a * b) + constant;
        case 1:
            return (a / (constant | 1U)) ^ (b % (constant | 1U));
        case 2:
            return convert<cl_uint>(convert<cl_char>(a) * convert<cl_short>(b) / -3);
        case 3:
            return convert<cl_uint>((convert<cl_ulong>(a) * constant) >> (b % 33U));
        case 4:
            return convert<cl_uint>((convert<float>(a % 1000U) * 0.37F) + convert<float>(b >> 20U));
        case 5:
            return convert<cl_uint>((a < b && b % 3U != 0U) || a % 5U == 1U);
        case 6:
            return side.lookup(a % 9U);
        default:
            return select(convert<int>(a) < convert<int>(b), a << (b % 32U), ~a >> 3U);
        }
    }

    [[nodiscard]] pair branch(unsigned choice, const variables& all, const word& a, const word& b,
                              unsigned seed, int depth) const {
        const auto inner = [&](const word& x, const word& y) {
            return run(seed, {x, all[1], y, all[3]}, depth);
        };
        switch (choice) {
        case 8:
            return clpp::select(std::tuple{a % 3U, b} < std::tuple{b % 3U, a}, pair{a, b},
                                pair{b, a});
        case 9:
            return clpp::select(a % 2U == 0U, pair{inner(a, b), a}, pair{b, inner(b, b)});
        case 10:
            return side.fold(a % 8U, pair{a, b}, [&](const pair& state, const word& entry) {
                return pair{state.second, inner(state.first, entry)};
            });
        default:
            return side.loop(
                pair{a % 64U, b}, [](const pair& state) { return state.first != 0U; },
                [&](const pair& state) {
                    return pair{state.first / 4U, inner(state.second, state.first)};
                });
        }
    }
};

/// A view of any type, so that the seed can choose a chain at run time.
struct any_view : clpp::detail::view_base {
    using value_type = cl_uint;

    explicit any_view(const auto& base)
        : count{base.size()},
          load{[base](const view_index& index) -> stand_in<cl_uint> { return base.load(index); }} {}

    [[nodiscard]] std::size_t size() const { return count; }

    std::size_t count;
    std::function<stand_in<cl_uint>(const view_index&)> load;
};

/// A view, and the elements that it should have.
struct chain {
    any_view view;
    std::vector<cl_uint> expected;

    void extend(std::mt19937& random) {
        const std::vector<cl_uint> old = expected;
        const std::size_t size = old.size();
        const std::size_t n = 1 + (random() % 4);
        const auto mix = [](auto a, auto b) { return (a * 31U) + b; };
        const auto mixed =
            views::transform([=](auto row) { return mix(get<0>(row), get<1>(row)); });
        const auto become = [&](const auto& next, std::size_t count, const auto& element) {
            view = any_view{next};
            expected.resize(count);
            for (std::size_t i = 0; i < count; ++i) {
                expected[i] = static_cast<cl_uint>(element(i));
            }
        };
        switch (random() % 9) {
        case 0:
            return become(view | views::reverse, size, [&](auto i) { return old[size - 1 - i]; });
        case 1:
            return become(view | views::drop(n), size - std::min(n, size),
                          [&](auto i) { return old[i + n]; });
        case 2:
            return become(view | views::take(50 * n), std::min(50 * n, size),
                          [&](auto i) { return old[i]; });
        case 3:
            return become(view | views::stride(n), (size + n - 1) / n,
                          [&](auto i) { return old[i * n]; });
        case 4:
            return become(view | views::enumerate | mixed, size,
                          [&](auto i) { return mix(i, old[i]); });
        case 5:
            return become(view | views::pairwise | mixed, size - std::min(std::size_t{1}, size),
                          [&](auto i) { return mix(old[i], old[i + 1]); });
        case 6:
            return become(views::cartesian_product(view, views::iota(0U, n)) | mixed, size * n,
                          [&](auto i) { return mix(old[i / n], i % n); });
        case 7:
            return become(
                view | views::permute(view | views::transform([size](auto x) { return x % size; })),
                size, [&](auto i) { return old[old[i] % size]; });
        default:
            return become(view | views::chunk(n) |
                              views::transform([=](auto row) { return clpp::fold(row, 1U, mix); }),
                          (size + n - 1) / n, [&](auto i) {
                              const auto row =
                                  std::span{old}.subspan(i * n, std::min(n, size - (i * n)));
                              return std::accumulate(row.begin(), row.end(), 1U, mix);
                          });
        }
    }
};

} // namespace

TEST_CASE_METHOD(with_callables, "random lambdas mean what they mean on the host") {
    const auto table = random<cl_uint>(6);
    const auto inputs = random<cl_uint>(40);
    const random_lambda<on_host> expected{{table}};
    const random_lambda<in_callable> recorded{{upload(table)}};
    for (unsigned seed = 0; seed < seeds(6); ++seed) {
        CAPTURE(seed);
        std::vector<cl_uint> results = inputs;
        for (cl_uint& x : results) {
            x = expected.run(seed, {x, x >> 9U, 1U, ~x}, 0);
        }
        CHECK(read(alg, upload(inputs) | views::transform([&](auto x) {
                            return recorded.run(seed, {x, x >> 9U, 1U, ~x}, 0);
                        })) == results);
    }
}

TEST_CASE_METHOD(with_callables,
                 "random chains of views have the elements that the host computes") {
    for (unsigned seed = 0; seed < seeds(8); ++seed) {
        CAPTURE(seed);
        std::mt19937 steps{seed};
        const auto values = random<cl_uint>(steps() % 300);
        chain made{any_view{upload(values) | views::take(values.size())}, values};
        for (int length = 0; length < 5; ++length) {
            made.extend(steps);
        }
        CHECK(read(alg, made.view) == made.expected);
    }
}
