// Functions of OpenCL C in callables.
#include "fixture.hpp"

namespace {

struct extent {
    float low, high;
};

/// It has the size of the device's struct, but less alignment.
struct loose {
    std::array<float, 4> p;
};

struct swapped {
    float high, low;
};
CLPP_STRUCT(swapped, high, low);

} // namespace

template <>
inline constexpr std::string_view clpp::type_name<extent> = "extent";
template <>
inline constexpr std::string_view clpp::type_name<swapped> = "extent";
template <>
inline constexpr std::string_view clpp::type_name<loose> = "place";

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
    const auto numbers = room<int>(1);
    const clpp::function<float(float)> whole{"whole", "int whole(int x) { return 2 * x; }"};
    CHECK_ERROR(clpp::build_error, alg.transform(numbers, numbers, whole), "whole");
    const clpp::function<int(float)> cuts{"cuts", "int cuts(int x) { return 2 * x; }"};
    CHECK_ERROR(clpp::build_error, alg.transform(numbers, numbers, cuts), "cuts");
    const clpp::function<int(int)> wide{"wide", "int wide(long x) { return 2 * x; }"};
    CHECK_ERROR(clpp::build_error, alg.transform(numbers, numbers, wide), "wide");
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

TEST_CASE_METHOD(with_callables, "a function's macros stay its own") {
    const clpp::function<float(float)> up{"up",
                                          "#undef round\r\n#define round(x) floor((x) + 0.5f)\r\n"
                                          "#define width 640\n#define n 1\n"
                                          "float up(float a) { return round(a); }"};
    const auto numbers = upload(std::vector{-0.5F, -2.5F});
    alg.sort(numbers, [&](auto a, auto b) { return up(a) - up(b) < 0; });
    alg.transform(numbers, numbers, [&](auto x) { return (10 * round(x)) + up(x); });
    CHECK(q.read(numbers) == std::vector{-32.0F, -10.0F});
}

TEST_CASE_METHOD(with_callables, "two texts may declare the same names") {
    const auto text = [](const std::string& step, const std::string& function) {
        return "typedef struct { float low, high; } extent;\n"
               "enum { STEP = " +
               step +
               ", OTHER };\nconstant float scale[] = {STEP, 0};\n"
               "static __attribute__((always_inline)) float load(float x) { return x * scale[0]; "
               "}\n" +
               function;
    };
    const clpp::function<extent(cl_short)> point{
        "f",
        text("2", "float odd(float2 v) { return v.odd; }\n"
                  "extent f(short x) { extent e = {load(x), odd((float2)(0, x))}; return e; }")};
    const clpp::function<extent(extent, extent)> hull{
        "f", text("1", "extent f(extent a, extent b) { extent e = {load(fmin(a.low, b.low)), "
                       "fmax(a.high, b.high)}; return e; }")};
    const extent all = alg.transform_reduce(upload(std::vector<cl_short>{4, -2, 9}),
                                            extent{1e9F, -1e9F}, hull, point);
    CHECK(all.low == -4);
    CHECK(all.high == 9);
}

TEST_CASE_METHOD(with_callables, "a function's struct must have the host's layout") {
    const clpp::function<float(loose)> x_of{
        "x_of", "typedef struct { float4 p; } place; float x_of(place b) { return b.p.x; }"};
    CHECK_ERROR(clpp::build_error, alg.count_if(room<loose>(1), x_of), "aligned_to_4_on_the_host");
    const clpp::function<float(swapped)> low_of{
        "low_of",
        "typedef struct { float low, high; } extent; float low_of(extent e) { return e.low; }"};
    CHECK_ERROR(clpp::build_error, alg.count_if(room<swapped>(1), low_of), "low_lies_at_byte_4");
}

TEST_CASE_METHOD(with_callables, "a function takes a half only where the device computes with it") {
    const clpp::function<clpp::half(clpp::half)> twice{"twice",
                                                       "half twice(half x) { return x + x; }"};
    if (dev.has_extension("cl_khr_fp16")) {
        CHECK(apply(twice, clpp::half{1.5F}) == 3);
    } else {
        CHECK_ERROR(clpp::unsupported_error, apply(twice, clpp::half{}), "cl_khr_fp16");
    }
}
