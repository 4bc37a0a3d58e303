#include "support/fixture.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace {

using clpp::float3;
using clpp::float4;
using clpp::int2;
using clpp::int4;

template <class Vec, class Twin>
constexpr bool is_like = sizeof(Vec) == sizeof(Twin) && alignof(Vec) == sizeof(Vec) &&
                         std::is_trivial_v<Vec> && std::is_standard_layout_v<Vec> &&
                         std::is_convertible_v<Vec, Twin> && std::is_convertible_v<Twin, Vec>;

static_assert(is_like<clpp::char2, cl_char2> && is_like<clpp::uchar16, cl_uchar16> &&
              is_like<clpp::short3, cl_short3> && is_like<clpp::ushort4, cl_ushort4> &&
              is_like<clpp::int8, cl_int8> && is_like<clpp::uint2, cl_uint2> &&
              is_like<clpp::long3, cl_long3> && is_like<clpp::ulong16, cl_ulong16> &&
              is_like<clpp::half4, cl_half4> && is_like<float3, cl_float3> &&
              is_like<float4, cl_float4> && is_like<clpp::double16, cl_double16>);
static_assert(!std::is_convertible_v<float3, float4> && !std::is_convertible_v<int4, float4> &&
              !std::is_convertible_v<cl_int4, float4> && !std::is_convertible_v<float, int4> &&
              !std::is_convertible_v<cl_ushort4, clpp::half4> &&
              !std::is_constructible_v<float4, float, float, float>);
static_assert(offsetof(float4, w) == 12 && offsetof(float3, z) == 8);

static_assert(float3{} == float3{0, 0, 0} && float3{2} == float3{2, 2, 2} && int2{1, 2} != int2{1});
static_assert((2 * float4{1, 2, 3, 4}) + 1 == float4{3, 5, 7, 9});
static_assert((float3{8, 6, 4} - float3{0, 2, 3}) / 2 == float3{4, 2, 0.5F});
static_assert(-int2{1, -2} == +int2{-1, 2} && -clpp::uint2{1} == ~clpp::uint2{0});
static_assert(int2{7, -7} % 4 == int2{3, -3} && ((int2{12, 10} & 6) | 1) == int2{5, 3} &&
              (int2{12, 10} ^ 6) == int2{10, 12} && (int2{-8, 8} >> int2{1, 34}) == int2{-4, 2});
static_assert((clpp::uchar2{1, 200} << 9) == clpp::uchar2{2, 144});
static_assert(clpp::ushort2{65535} * 65535 == 1);
static_assert(clpp::half2{1.5F, 2048} + 1 == clpp::half2{2.5F, 2048});
static_assert((float4{1, 2, 3, 4} < 3) == int4{-1, -1, 0, 0} && (int2{1, 2} <= 1) == int2{-1, 0} &&
              (clpp::double2{1, 2} > 1) == clpp::long2{0, -1} && (int2{1, 2} >= 2) == int2{0, -1});
static_assert(int2{clpp::float2{1.9F, -1.9F}} == int2{1, -1});

template <class Kernel, class... Args>
constexpr bool takes =
    requires(clpp::queue q, Kernel k, Args... args) { q.launch(k, clpp::range{1}, args...); };

static_assert(!takes<clpp::typed_kernel<float4>, float3> &&
              !takes<clpp::typed_kernel<float4>, cl_int4> &&
              !takes<clpp::typed_kernel<float4>, float> &&
              !takes<clpp::typed_kernel<clpp::global<float4>>, clpp::buffer<float3>> &&
              !takes<clpp::typed_kernel<clpp::global<float4>>, clpp::buffer<const cl_float4>>);

} // namespace

TEST_CASE("the lanes of a vector are its members, in order") {
    clpp::short16 wide{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wide.w = 30;
    wide[15] = 150;
    wide += 1;
    const cl_short16 twin = wide;
    for (std::size_t i = 0; i < clpp::short16::size(); ++i) {
        CHECK(twin.s[i] == static_cast<short>((i == 3 || i == 15 ? 10 * i : i) + 1));
    }
    CHECK(wide == twin);
    const auto [x, y, z] = float3{cl_float3{{1, 2, 3}}};
    CHECK(std::vector{x, y, z} == std::vector{1.0F, 2.0F, 3.0F});
    CHECK(cl_half2(clpp::half2{1, 2}).s[1] == 0x4000);
}

TEST_CASE_METHOD(test::on_device, "both spellings of a vector pass for each other") {
    const clpp::kernel add = compile(R"(
        kernel void add(global float4* v, float3 by, local float4* spare) { v->xyz += by; })");
    const clpp::range once{1};
    const auto ours = clpp::make_buffer(ctx, std::vector{float4{1, 2, 3, 4}});
    const auto launch_both = [&](const auto& code) {
        q.launch(code, once, ours, float3{1, 0, 0}, clpp::local<float4>{1});
        q.launch(code, once, ours.as<cl_float4>(), cl_float3{{0, 0, 1}}, clpp::local<cl_float4>{1});
    };
    launch_both(add);
    launch_both(clpp::typed_kernel<clpp::global<float4>, float3, clpp::local<float4>>{add});
    launch_both(
        clpp::typed_kernel<clpp::global<cl_float4>, cl_float3, clpp::local<cl_float4>>{add});
    CHECK(q.read(ours).at(0) == float4{4, 2, 6, 4});
    CHECK_ERROR(clpp::argument_error, q.launch(add, once, ours, int4{}, clpp::local<float4>{1}),
                "is float3", "argument is int4");
    CHECK_ERROR(clpp::argument_error,
                q.launch(add, once, ours.as<float3>(), float3{}, clpp::local<float4>{1}),
                "buffer<float3>", "fourth lane");
}

TEST_CASE_METHOD(test::on_device, "a kernel computes with vectors as the host does") {
    const clpp::kernel f = compile(R"(kernel void f(global int4* out, int4 a, int4 b) {
        out[0] = (a * b - a / b) % 7;
        out[1] = (a << b) ^ (~a >> b);
        out[2] = a < b;
    })");
    const int4 a{-90, 5, 77, 0};
    const int4 b{4, 35, -3, 9};
    const clpp::buffer<int4> out{ctx, 3};
    q.launch(f, clpp::range{1}, out, a, b);
    CHECK(q.read(out) == std::vector{((a * b) - (a / b)) % 7, (a << b) ^ (~a >> b), a < b});
}
