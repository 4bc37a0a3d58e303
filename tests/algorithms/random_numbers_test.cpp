// views::random, against a Philox on the host that follows the text of the standard.
#include "fixture.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace {

/// The number at `index` of std::philox4x32{seed}, with `third` as that word of the counter.
cl_uint philox_word(cl_uint seed, cl_ulong index, cl_uint third = 0) {
    std::array x{static_cast<cl_uint>(index / 4), static_cast<cl_uint>(index / 4 >> 32U), third,
                 0U};
    std::array key{seed, 0U};
    constexpr std::array<cl_ulong, 2> multipliers{0xCD9E8D57, 0xD2511F53};
    constexpr std::array round_constants{0x9E3779B9U, 0xBB67AE85U};
    for (int round = 0; round < 10; ++round) {
        const std::array v{x[2], x[1], x[0], x[3]};
        for (std::size_t k = 0; k < 2; ++k) {
            const cl_ulong product = v.at(2 * k) * multipliers.at(k);
            x.at(2 * k) = static_cast<cl_uint>(product >> 32U) ^ key.at(k) ^ v.at((2 * k) + 1);
            x.at((2 * k) + 1) = static_cast<cl_uint>(product);
            key.at(k) += round_constants.at(k);
        }
    }
    return x.at(index % 4);
}

cl_ulong philox_pair(cl_uint seed, cl_ulong index) {
    return philox_word(seed, 2 * index) | cl_ulong{philox_word(seed, (2 * index) + 1)} << 32U;
}

auto tabulate_draws(std::size_t size, const auto& at) {
    std::vector<decltype(at(cl_ulong{}))> all(size);
    std::ranges::generate(all, [&, index = cl_ulong{0}]() mutable { return at(index++); });
    return all;
}

struct with_random : test::on_each_path {
    clpp::algorithms alg{q};
};

} // namespace

TEST_CASE_METHOD(with_random, "views::random has the numbers of std::philox4x32") {
    alg = choose_path();
    CHECK(read(alg, views::random(10'000, 20111115)).back() == 1955073260);
    for (const std::size_t n : {0U, 1U, 3U, 1023U, 1024U, 1029U}) {
        CHECK_SAME(read(alg, views::random(n, 7)),
                   tabulate_draws(n, [](cl_ulong i) { return philox_word(7, i); }));
    }
    constexpr cl_ulong far = (cl_ulong{5} << 32U) + 1;
    CHECK_SAME(read(alg, views::random(far + 2000, 7) | views::drop(far)),
               tabulate_draws(2000, [](cl_ulong i) { return philox_word(7, far + i); }));
}

TEST_CASE_METHOD(with_random, "uniform floats have the same bits on every device") {
    CHECK_SAME(read(alg, views::random(5000, 1, clpp::uniform{-0.3F, 7.0F})),
               tabulate_draws(5000, [](cl_ulong i) {
                   const volatile float product =
                       static_cast<float>(philox_word(1, i) >> 8U) * 0x1p-24F * (7.0F + 0.3F);
                   return product - 0.3F;
               }));
    const float next = std::nextafter(1.0F, 2.0F);
    CHECK(read(alg, views::random(99, 1, clpp::uniform{1.0F, next})) == std::vector(99, 1.0F));
}

TEST_CASE_METHOD(with_random, "uniform integers have no bias") {
    // A quarter of the words are rejected. If they were not, multiples of 3 would be half of all.
    constexpr cl_uint count = 3U << 30U;
    const auto drawn = read(alg, views::random(6000, 2, clpp::uniform{0U, count - 1}));
    const auto first_accepted = [](cl_ulong i) {
        cl_ulong product = 0;
        for (cl_uint attempt = 0; static_cast<cl_uint>(product) < 1U << 30U; ++attempt) {
            product = cl_ulong{philox_word(2, i, attempt)} * count;
        }
        return static_cast<cl_uint>(product >> 32U);
    };
    CHECK_SAME(drawn, tabulate_draws(6000, first_accepted));
    CHECK(std::abs(std::ranges::count_if(drawn, [](cl_uint x) { return x % 3 == 0; }) - 2000) <
          150);
}

TEST_CASE_METHOD(with_random, "uniform integers reach both bounds, whatever their width") {
    const auto bytes = read(alg, views::random(500, 3, clpp::uniform<cl_char>{-3, 2}));
    CHECK(std::ranges::min(bytes) == -3);
    CHECK(std::ranges::max(bytes) == 2);
    CHECK_SAME(read(alg, views::random(99, 3, clpp::uniform<cl_ulong>{0, CL_ULONG_MAX})),
               tabulate_draws(99, [](cl_ulong i) { return philox_pair(3, i); }));
    CHECK_SAME(read(alg, views::random(99, 3, clpp::uniform<cl_long>{-8, 7})),
               tabulate_draws(99, [](cl_ulong i) {
                   return static_cast<cl_long>(philox_pair(3, i) >> 60U) - 8;
               }));
}

TEST_CASE_METHOD(with_random, "normal floats agree with the host, and have their moments") {
    const std::vector<float> drawn = read(alg, views::random(20'000, 4, clpp::normal{5.0F, 2.0F}));
    double largest_error = 0;
    double sum = 0;
    double squares = 0;
    for (cl_ulong i = 0; i < drawn.size(); ++i) {
        const float chance =
            (static_cast<float>(philox_word(4, i & ~cl_ulong{1})) + 0.5F) * 0x1p-32F;
        const double angle = 2 * std::numbers::pi * (philox_word(4, i | 1U) >> 8U) * 0x1p-24;
        const double expected = std::sqrt(-2 * std::log(double{chance})) *
                                (i % 2 == 0 ? std::cos(angle) : std::sin(angle));
        const double standard = (double{drawn[i]} - 5) / 2;
        largest_error = std::max(largest_error, std::abs(standard - expected));
        sum += standard;
        squares += standard * standard;
    }
    CHECK(largest_error < 1e-5);
    CHECK(std::abs(sum / 20'000) < 0.03);
    CHECK(std::abs((squares / 20'000) - 1) < 0.04);
}

TEST_CASE_METHOD(with_random, "random doubles take two words each") {
    SKIP_IF(!dev.has_extension("cl_khr_fp64"), "the device has no doubles");
    const auto fraction = [](cl_ulong i) {
        return static_cast<double>(philox_pair(5, i) >> 11U) * 0x1p-53;
    };
    CHECK_SAME(read(alg, views::random(99, 5, clpp::uniform{0.0, 1.0})),
               tabulate_draws(99, fraction));
    const double radius = std::sqrt(-2 * std::log(fraction(2)));
    CHECK(std::abs(read(alg, views::random(4, 5, clpp::normal{0.0, 1.0}))[3] -
                   (radius * std::sin(2 * std::numbers::pi * fraction(3)))) < 1e-12);
}

TEST_CASE_METHOD(with_random, "a callable draws with a seed, a size and a bound of its own") {
    const auto draw = [](auto i) {
        return std::pair{clpp::fold(views::random(i, i), 0U, std::plus{}),
                         clpp::lookup(views::random(50, 9, clpp::uniform{0U, i}), i)};
    };
    const auto [sums, picks] = alg.to_buffer(views::iota(0U, 50U) | views::transform(draw));
    const auto sum_of_own = [](cl_ulong i) {
        cl_uint sum = 0;
        for (cl_ulong k = 0; k < i; ++k) {
            sum += philox_word(static_cast<cl_uint>(i), k);
        }
        return sum;
    };
    CHECK_SAME(q.read(sums), tabulate_draws(50, sum_of_own));
    CHECK_SAME(q.read(picks), tabulate_draws(50, [](cl_ulong i) {
                   return static_cast<cl_uint>(philox_word(9, i) * (i + 1) >> 32U);
               }));
}

TEST_CASE("a distribution without a meaning is refused") {
    using limits = std::numeric_limits<float>;
    using clpp::argument_error;
    CHECK_ERROR(argument_error, views::random(1, 1, clpp::uniform{2, 1}), "uniform", "not above");
    CHECK_ERROR(argument_error, views::random(1, 1, clpp::uniform{-1, 1U}), "uniform", "uint");
    CHECK_ERROR(argument_error, views::random(1, 1, clpp::uniform{limits::lowest(), limits::max()}),
                "finite");
    CHECK_ERROR(argument_error, views::random(1, 1, clpp::normal{0.0F, -1.0F}), "deviation");
    CHECK_ERROR(argument_error, views::random(-1, 1), "-1");
}
