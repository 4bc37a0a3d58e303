// A callable means on the device what it means in C++.
#include "fixture.hpp"
#include "support/drivers.hpp"

#include <bit>
#include <cmath>
#include <complex>
#include <limits>

namespace {

enum class suit : cl_uchar { clubs, hearts };

} // namespace

TEST_CASE_METHOD(with_callables, "integers are promoted as in C++") {
    const auto bytes = random<cl_uchar>(200);
    const auto chars = random<cl_char>(200);
    check_alike(
        [](auto a, auto b) {
            return (((a + a) >> 1) * 1000) + (~a / 3) - (-b % 7) + (a << 9) + !b;
        },
        bytes, chars);
    check_alike(
        [](auto a, auto b) {
            using std::abs;
            auto sum = clpp::convert<int>(clpp::convert<cl_uchar>(a + 200));
            sum += b;
            ++sum;
            return clpp::convert<cl_long>(clpp::convert<cl_uint>(sum) - 300U) + (abs(b) - 200) +
                   (a > 9) + clpp::convert<cl_short>(a * 700);
        },
        bytes, chars);
    check_alike([](auto card, auto a) { return card == suit::hearts || (a > 100 && a != 200); },
                random<suit>(200, 2), bytes);
}

TEST_CASE_METHOD(with_callables, "a complement is right beside min, whatever the driver folds") {
    const cl_uint limit = 31;
    const auto capped = [limit](auto x) { return min(~x, limit); };
    const auto sums = room<cl_uint>(3);
    alg.inclusive_scan(upload(std::vector{0U, ~0U, ~5U}) | views::transform(capped), sums);
    CHECK(q.read(sums) == std::vector{31U, 31U, 36U});
}

TEST_CASE_METHOD(with_callables, "floats are not fused") {
    std::vector<float> xs = random<float>(200, 100'000);
    std::ranges::for_each(xs, [](float& x) { x = (x - 50'000) / 777; });
    check_alike(
        [a = 1.0001F](auto x, auto n) {
            using std::clamp, std::floor, std::max, std::min;
            const auto product = a * x;
            return clpp::select(n % 2 == 0, product - x,
                                max(min(x, floor(x) + 0.5F), clamp(x, -3.0F, 9.0F)));
        },
        xs, random<int>(200, 9));

    const auto roots = room<float>(2);
    alg.transform(upload(std::vector{9.0F, NAN}), roots,
                  [](auto x) { return clpp::select(isnan(x), -1, sqrt(x) + pow(x, 2.0F)); });
    CHECK(std::abs(q.read(roots)[0] - 84) < 1e-3F);
    CHECK(q.read(roots)[1] == -1);
}

TEST_CASE_METHOD(with_callables, "a callable may have the standard's min, max and clamp in scope") {
    check_alike(
        [](auto x, auto low) {
            using std::min, std::max, std::clamp;
            return clamp(x, low, low + 50) + min(x, low) - max(x, low);
        },
        random<int>(200, 100), random<int>(200, 40));
}

TEST_CASE_METHOD(with_callables, "every function of <cmath> has its meaning") {
    const auto all_of_them = [](auto x) {
        using namespace std;
        const auto y = x + 1.0F;
        return array{sqrt(x),         cbrt(x),     exp(x),      exp2(x),    expm1(x),   log(x),
                     log2(x),         log10(x),    log1p(x),    erf(x),     sin(x),     cos(x),
                     tan(x),          asin(x),     acos(x),     atan(x),    sinh(x),    cosh(x),
                     tanh(x),         fabs(-x),    floor(y),    ceil(y),    round(y),   trunc(-y),
                     pow(x, y),       atan2(x, y), hypot(x, y), fmod(y, x), fmin(x, y), fmax(x, y),
                     copysign(x, -y), fma(x, y, y)};
    };
    const auto expected = all_of_them(0.3F);
    const auto results = room<float>(expected.size());
    alg.transform(upload(test::iota<cl_uint>(expected.size())),
                  upload(std::vector(expected.size(), 0.3F)), results, [&](auto index, auto x) {
                      cl_uint place = 0;
                      for (const auto& result : all_of_them(x)) {
                          x = clpp::select(index == place++, result, x);
                      }
                      return x;
                  });
    const std::vector<float> found = q.read(results);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        CAPTURE(i);
        CHECK(std::abs(found[i] - expected.at(i)) < 1e-5F);
    }
}

TEST_CASE_METHOD(with_callables, "select and && compute only what they need") {
    const clpp::function<int(int)> steps{"steps", R"(
        int steps(int n) { // Never ends for 0.
            int count = 0;
            for (; n != 1; ++count) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            return count;
        })"};
    const auto numbers = upload(std::vector{0, 6, 27});
    CHECK(alg.count_if(numbers, [&](auto n) { return n != 0 && steps(n) > 10; }) == 1);
    alg.transform(numbers, numbers, [&](auto n) {
        const auto twice_used = steps(n);
        return clpp::select(n > 0, twice_used + (twice_used / n), -1);
    });
    CHECK(q.read(numbers) == std::vector{-1, 9, 115});
}

TEST_CASE_METHOD(with_callables, "a value that is used often is computed once") {
    check_alike(
        [](auto x) {
            const auto is_odd = x % 2U == 1U;
            for (int round = 0; round < 200; ++round) {
                x = clpp::select(is_odd, x * x + x, x ^ (x + x + x));
            }
            return x;
        },
        random<cl_uint>(50));
}

TEST_CASE_METHOD(with_callables,
                 "a callable may use more values than a kernel takes as arguments") {
    check_alike(
        [](auto x) {
            for (cl_uint i = 0; i < 300; ++i) {
                x = (x * x) + i;
            }
            return x;
        },
        random<cl_uint>(50));
}

TEST_CASE_METHOD(with_callables, "vectors have their lanes, operators and geometry") {
    using clpp::float3, clpp::int4;
    const std::vector<int4> quads{{1, -2, 3, 4}, {5, 6, -7, 8}};
    check_alike(
        [by = int4{1, 2, 3, 4}](auto v) {
            v = (v * by) + 1;
            return clpp::select(v != by, clpp::convert<int4>(v.w, v.x, 0, v.y + v.z), v) + (v < 0);
        },
        quads);
    CHECK(alg.reduce(upload(quads)) == int4{6, 4, -4, 12});

    const auto points = upload(std::vector<float3>{{3, 4, 0}, {0, 0, 2}});
    CHECK(alg.transform_reduce(points, 0.0F, std::plus{}, [](auto p) { return dot(p, 2 * p); }) ==
          58);
    CHECK(alg.count_if(points.whole().as<cl_float4>(), [](auto p) { return p.z > 1; }) == 1);
}

TEST_CASE_METHOD(with_callables, "double works where the device has it, and is moved anywhere") {
    const auto moved = alg.to_buffer(upload(std::vector{0.1, 0.2}) | clpp::views::reverse);
    CHECK(q.read(moved) == std::vector{0.2, 0.1});
    const auto halve = [&] {
        return alg.transform_reduce(upload(std::vector{3}), 0.0F, std::plus{},
                                    [](auto n) { return n * 0.5; });
    };
    if (dev.has_extension("cl_khr_fp64")) {
        CHECK(halve() == 1.5F);
    } else {
        CHECK_ERROR(clpp::unsupported_error, halve(), "double", "0.5F", "integer");
    }
}

TEST_CASE_METHOD(with_callables, "any lane of a vector is read by its index") {
    check_alike([](auto v) { return v[0] + (10 * v[7]) + (100 * v[15]); },
                std::vector<clpp::int16>{{1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 3}});
    const auto pairs = room<clpp::int2>(1);
    CHECK_ERROR(clpp::argument_error, alg.transform(pairs, pairs, [](auto v) { return v[2]; }),
                "operator[]");
}

TEST_CASE_METHOD(with_callables, "a deep chain of choices still guards its operands") {
    const clpp::function<int(int)> steps{
        "steps", "int steps(int v) { int d = 0; for (; v != 1; ++d) v = v % 2 ? 3 * v + 1 : v / 2; "
                 "return d; }"};
    const auto numbers = upload(std::vector{0, 6, 1000, 1299});
    alg.transform(numbers, numbers, [&](auto x) {
        auto result = clpp::select(x > 0 && x < 1000, steps(x), -1);
        for (int k = 0; k < 300; ++k) {
            result = clpp::select(x == 1000 + k, k, result);
        }
        return result;
    });
    CHECK(q.read(numbers) == std::vector{-1, 8, 0, 299});
}

TEST_CASE_METHOD(with_callables, "a division by a captured value is exact") {
    const auto check = [&]<class T>(std::vector<T> values) {
        using limits = std::numeric_limits<T>;
        values.insert(values.end(), {0, 1, limits::max(), static_cast<T>(limits::min() + 1)});
        std::vector<T> divisors{1, 2, 3, 7, 10, 641, 1 << 30, limits::max(), limits::max() / 2 + 2};
        divisors.insert(divisors.end(),
                        {static_cast<T>(-1), static_cast<T>(-7), limits::min() | 1});
        for (const T by : divisors) {
            CAPTURE(by);
            check_alike([by](auto x) { return (x / by) ^ (x % by); }, values);
        }
    };
    check(random<cl_uint>(60));
    check(random<cl_int>(60));
    check(random<cl_ulong>(60));
    check(random<cl_long>(60));
}

TEST_CASE_METHOD(with_callables, "a literal keeps its exact value") {
    const auto extremes = [](auto x) {
        using limits = std::numeric_limits<float>;
        const auto zero = clpp::convert<float>(x);
        return std::tuple{x + INT_MIN,
                          x + std::numeric_limits<cl_long>::min(),
                          x + ~cl_ulong{0},
                          x - -5,
                          zero + 0.1F,
                          zero + limits::max(),
                          zero + 16'777'216.0F,
                          zero - limits::infinity(),
                          signbit(copysign(zero + 1, -0.0F)),
                          isnan(zero + limits::quiet_NaN())};
    };
    CHECK(apply(extremes, 0) == std::tuple{INT_MIN, std::numeric_limits<cl_long>::min(),
                                           ~cl_ulong{0}, 5, 0.1F, std::numeric_limits<float>::max(),
                                           16'777'216.0F, -INFINITY, true, true});
}

TEST_CASE_METHOD(with_callables, "the integer functions work at the width of their operands") {
    const auto of_words = [](auto x) {
        return std::tuple{popcount(x),
                          clz(x),
                          ctz(x),
                          rotate(x, 12),
                          mul_hi(x, ~0U),
                          add_sat(x, ~0U),
                          sub_sat(5U, x),
                          hadd(x, x),
                          abs_diff(3U, x),
                          upsample(x, 1U),
                          bit_cast<float>(x + 0x3F000000U)};
    };
    constexpr cl_uint word = 0x00F00000;
    CHECK(apply(of_words, word) == std::tuple{4U, 8U, 20U, std::rotl(word, 12), word - 1, ~0U, 0U,
                                              word, word - 3, (cl_ulong{word} << 32U) + 1, 1.875F});
    const auto of_bytes = [](auto x) {
        return std::tuple{clz(x), ctz(clpp::convert<cl_uchar>(x * 0)), add_sat(x, 250),
                          rotate(x, 4)};
    };
    CHECK(apply(of_bytes, cl_uchar{0x12}) == std::tuple{3, 8, 255, 0x21});
    CHECK_ERROR(clpp::argument_error, apply([](auto x) { return add_sat(x, 300); }, cl_uchar{}),
                "300 does not fit", "uchar");
}

TEST_CASE_METHOD(with_callables, "the further functions of floats have their meaning") {
    const auto found = apply(
        [](auto x) {
            return clpp::convert<std::array<float, 14>>(
                erfc(x), tgamma(x), asinh(x), exp10(x), sinpi(x), fract(x + 2), rint(x * 10),
                ldexp(x, 3), pown(x, 2), ilogb(x), mix(1.0F, 3.0F, x), step(0.5F, x), sign(-x),
                clamp(x, 0.5F, 1.0F));
        },
        0.25F);
    const std::array<float, 14> expected{std::erfc(0.25F),
                                         std::tgamma(0.25F),
                                         std::asinh(0.25F),
                                         std::pow(10.0F, 0.25F),
                                         std::sqrt(0.5F),
                                         0.25F,
                                         2,
                                         2,
                                         0.0625F,
                                         -2,
                                         1.5F,
                                         0,
                                         -1,
                                         0.5F};
    for (std::size_t i = 0; i < expected.size(); ++i) {
        CAPTURE(i);
        CHECK(std::abs(found.at(i) - expected.at(i)) < 1e-4F);
    }
}

TEST_CASE_METHOD(with_callables, "min and max pass over a NaN, and clamp keeps it") {
    CHECK(
        apply([](auto x) { return std::tuple{min(x, 1.0F), max(2.0F, x), isnan(clamp(x, 0, 1))}; },
              NAN) == std::tuple{1.0F, 2.0F, true});
    std::vector<float> values(1000, 1);
    values[0] = NAN;
    values[1] = 9;
    CHECK(alg.reduce(upload(values), -INFINITY, [](auto a, auto b) { return max(a, b); }) == 9);
}

TEST_CASE_METHOD(with_callables, "halves are stored and computed with on every device") {
    using clpp::half, clpp::half4;
    check_alike([](auto x) { return clpp::convert<half>((x * x) + 0.1F); },
                std::vector<half>{1.5F, -3.3F, 300.0F, 6e-8F});
    check_alike([](auto v) { return (v * v) + half4{0.1F} - clpp::convert<half4>(v < half4{2}); },
                std::vector<half4>{{1.5F, -3.3F, 30, 0.01F}});
}

TEST_CASE_METHOD(with_callables,
                 "a stand-in has the limits of its type, and can start as a number") {
    check_alike(
        [](auto x) {
            decltype(x) sum = 1;
            sum += x++ >> (std::numeric_limits<decltype(x)>::digits / 2);
            return sum + x;
        },
        std::vector{0x12345678U, 5U});
}

TEST_CASE_METHOD(with_callables, "tuples are returned, chosen, compared and summed") {
    const auto found = apply(
        [](auto x) {
            const auto low = std::tuple{x, std::pair{0.5F, x > 1}};
            const auto high = std::tuple{x + 1, std::pair{x, false}};
            const auto [number, rest] = clpp::select(low < high, low, high);
            return std::tuple{number,
                              rest,
                              std::pair{x, 2} + std::pair{1.5F, x},
                              low == high,
                              low <= std::tuple{low},
                              std::pair{x, 1} > std::pair{x, 0}};
        },
        3);
    CHECK(found == std::tuple{3, std::pair{0.5F, true}, std::pair{4.5F, 5}, false, true, true});
}

TEST_CASE_METHOD(with_callables, "complex numbers have their arithmetic") {
    using complex = std::complex<float>;
    const auto all_of_it = [](auto z) {
        auto w = (z * z) + complex{1, -2} - (2.0F * conj(z));
        w /= z + 1.0F;
        w.imag(w.imag() + norm(z) + abs(z) + arg(z));
        return (-w * exp(z)) + sqrt(z) + log(z) + clpp::convert<complex>(real(z), 1.0F);
    };
    const complex z{0.5F, -1.25F};
    CHECK(std::abs(apply(all_of_it, z) - all_of_it(z)) < 1e-4F);
    CHECK(apply([](auto big) { return big / big; }, complex{0x1p100F, 0x1p100F}) == complex{1, 0});
    CHECK(alg.reduce(upload(std::vector<complex>(5000, z))) == z * 5000.0F);
}
