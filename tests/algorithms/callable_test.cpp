// A callable means on the device what it means in C++.
#include "fixture.hpp"
#include "support/drivers.hpp"

#include <cmath>

namespace {

enum class suit : cl_uchar { clubs, hearts };

struct with_callables : test::on_each_path {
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
};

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

TEST_CASE_METHOD(with_callables, "floats are not fused, and min and max are the standard's") {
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

TEST_CASE_METHOD(with_callables, "double and half work where the device has them") {
    const auto halves = upload(std::vector<clpp::half>{1.5F, 2048.0F});
    const auto widen = [&] { return alg.reduce(halves, 0.25F); };
    if (dev.has_extension("cl_khr_fp16")) {
        CHECK(widen() == 2049.75F);
    } else {
        CHECK_ERROR(clpp::unsupported_error, widen(), "half");
    }
    const auto halve = [&] {
        return alg.transform_reduce(upload(std::vector{3}), 0.0F, std::plus{},
                                    [](auto n) { return n * 0.5; });
    };
    if (dev.has_extension("cl_khr_fp64")) {
        CHECK(halve() == 1.5F);
    } else {
        CHECK_ERROR(clpp::unsupported_error, halve(), "double", "0.5F");
    }
}

TEST_CASE_METHOD(with_callables, "a function's faults are named") {
    const auto numbers = room<int>(1);
    CHECK_ERROR(clpp::argument_error, (clpp::function<int(int)>{"int f(int x) { return x; }", "f"}),
                "no identifier");
    const clpp::function<int(int)> typo{"typo", "int typo(int x) {\n return y; }"};
    CHECK_ERROR(clpp::build_error, alg.transform(numbers, numbers, typo), "typo:2");
    CHECK_ERROR(clpp::argument_error,
                alg.transform(numbers, numbers,
                              [](auto x) {
                                  for (int i = 0; i < 1'000'000; ++i) {
                                      x += x;
                                  }
                                  return x;
                              }),
                "20000 operations");
}

TEST_CASE_METHOD(with_callables, "a function's text must have the types of its signature") {
    SKIP_ON(refuses_prototypes, dev);
    const auto numbers = room<int>(1);
    const clpp::function<float(float)> whole{"whole", "int whole(int x) { return 2 * x; }"};
    CHECK_ERROR(clpp::build_error, alg.transform(numbers, numbers, whole), "conflicting types",
                "whole");
}

TEST_CASE_METHOD(with_callables, "a function may be static, a macro or a built-in one") {
    const clpp::function<int(int)> twice{"twice",
                                         "static int twice(const int x) { return 2 * x; }"};
    const clpp::function<int(int)> next{"next", "#define next(x) (x + 1)"};
    const clpp::function<int(int)> bits{"popcount", ""};
    const auto numbers = upload(std::vector{3, 4});
    alg.transform(numbers, numbers, [&](auto n) { return bits(next(twice(n))); });
    CHECK(q.read(numbers) == std::vector{3, 2});
}

TEST_CASE_METHOD(with_callables, "any lane of a vector is read by its index") {
    check_alike([](auto v) { return v[0] + (10 * v[7]) + (100 * v[15]); },
                std::vector<clpp::int16>{{1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 3}});
    const auto pairs = room<clpp::int2>(1);
    CHECK_ERROR(clpp::argument_error, alg.transform(pairs, pairs, [](auto v) { return v[2]; }),
                "operator[]");
}
