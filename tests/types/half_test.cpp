#include "support/fixture.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

namespace {

using clpp::half;
using half_limits = std::numeric_limits<half>;

static_assert(std::is_trivial_v<half> && sizeof(half) == 2 && clpp::argument<half>);

// A cl_half holds the bits of a half. No number is stored in it, nor is it taken for a number.
template <class Value>
concept stored_as_bits = requires(clpp::queue q, clpp::buffer<cl_half> bits, Value value) {
    requires requires { q.fill(bits, value); } || requires { q.write_at(bits, 0, value); } ||
                 requires { q.async().fill(clpp::as_grid(bits, 1, 1), value); } ||
                 requires { q.filled<cl_half>(1, value); };
};
template <class Value>
concept added_to_half = requires(half sum, Value value) { sum += value; };
static_assert(stored_as_bits<int> && stored_as_bits<cl_half> && !stored_as_bits<float> &&
              !stored_as_bits<double> && !stored_as_bits<half>);
static_assert(added_to_half<int> && !added_to_half<cl_half>);
static_assert(!std::is_convertible_v<cl_half, clpp::half4> &&
              !std::is_constructible_v<clpp::half2, cl_half, cl_half>);

static_assert(half{1.5F}.bits() == 0x3E00 && half{-2}.bits() == 0xC000 && half{} == 0);
static_assert(half{1} + half{2} == 3 && half{1} < 1.5F && (half{2048} += 1) == 2048);
static_assert((half{3} -= 1) == 2 && (half{3} *= 2) == 6 && (half{3} /= 2) == 1.5F);
static_assert(half_limits::max() == 65504 && half_limits::lowest() == -65504 &&
              half_limits::min() == 0x1p-14F && half_limits::denorm_min() == 0x1p-24F &&
              half_limits::epsilon() == 0x1p-10F && half_limits::round_error() == 0.5F);

constexpr unsigned infinite_bits = 0x7C00;

/// By IEEE 754's definition, for the bits of a positive half. Infinity counts as 65536.
double defined_value(unsigned bits) {
    const int exponent = static_cast<int>(bits / 1024);
    return exponent == 0 ? std::ldexp(bits, -24) : std::ldexp(1024 + (bits % 1024), exponent - 25);
}

half half_of(unsigned bits) { return half::from_bits(static_cast<std::uint16_t>(bits)); }

/// Tries the tie between each half and the next, and the numbers on either side of it.
template <class Number>
unsigned wrong_roundings() {
    unsigned wrong = 0;
    for (unsigned low = 0; low < infinite_bits; ++low) {
        const auto tie = static_cast<Number>((defined_value(low) + defined_value(low + 1)) / 2);
        wrong += half{tie}.bits() != low + (low % 2) ? 1U : 0U;
        wrong += half{-tie}.bits() != 0x8000 + low + (low % 2) ? 1U : 0U;
        wrong += half{std::nextafter(tie, Number{0})}.bits() != low ? 1U : 0U;
        wrong += half{std::nextafter(tie, Number{1e6})}.bits() != low + 1 ? 1U : 0U;
    }
    return wrong;
}

} // namespace

TEST_CASE("every finite half converts to its value and back") {
    for (unsigned bits = 0; bits < infinite_bits; ++bits) {
        const auto value = static_cast<float>(defined_value(bits));
        if (half_of(bits) != value || half_of(bits | 0x8000U) != -value ||
            half{value}.bits() != bits || half{-value}.bits() != (bits | 0x8000U)) {
            FAIL("bits " << bits);
        }
    }
    CHECK(std::signbit(float{half_of(0x8000)}));
}

// Just off a tie, a double that went by way of float would be rounded twice.
TEST_CASE("between any two halves a number goes to the nearer or the even") {
    CHECK(wrong_roundings<float>() == 0);
    CHECK(wrong_roundings<double>() == 0);
}

TEST_CASE("half keeps infinities and NaNs, and takes the extremes") {
    using doubles = std::numeric_limits<double>;
    CHECK(half{doubles::infinity()}.bits() == infinite_bits);
    CHECK(half{doubles::lowest()} == -std::numeric_limits<float>::infinity());
    CHECK(half{INT64_MAX} == half_limits::infinity());
    CHECK(half{doubles::denorm_min()}.bits() == 0);
    CHECK(std::isnan(float{half{std::bit_cast<double>(0x7FF0'0000'0000'0001)}}));
    for (unsigned bits = infinite_bits + 1; bits < 0x8000; ++bits) {
        REQUIRE(std::isnan(float{half{float{half_of(bits)}}}));
    }
}

TEST_CASE_METHOD(test::on_device, "a kernel reads and writes the same halves as the host") {
    const clpp::kernel twice = compile(R"(kernel void twice(global half* h) {
        vstore_half(2 * vload_half(get_global_id(0), h), get_global_id(0), h);
    })");
    const clpp::buffer<half> halves{ctx, 3};
    q.fill(halves, 1.5F);
    q.write(halves.part(1, 2), std::vector<half>{-0.1, 1000});
    q.launch(twice, clpp::range{3}, halves);
    CHECK(q.read(halves) == std::vector<half>{3, -0.2, 2000});

    const clpp::typed_kernel<clpp::global<half>> typed{twice};
    q.launch(typed, clpp::range{1}, halves);
    q.launch(typed, clpp::range{1}, halves.as<cl_half>());
    CHECK(q.read(halves).at(0) == 12);
    CHECK_ERROR(clpp::argument_error,
                q.launch(compile("kernel void f(global short* s) {}"), clpp::range{1}, halves),
                "short*", "buffer<half>");
}

TEST_CASE_METHOD(test::on_device, "a half is passed by value") {
    SKIP_IF(!dev.has_extension("cl_khr_fp16"), "the device has no half arithmetic");
    const clpp::kernel add = compile("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                     "kernel void f(global float* out, half a, half2 b) {"
                                     "    *out = a + b.y; }");
    const clpp::buffer<float> out{ctx, 1};
    q.launch(add, clpp::range{1}, out, half{1.5}, clpp::half2{0, 2});
    CHECK(q.read(out) == std::vector{3.5F});
}

// The bits of a cl_half must not pass for a number.
static_assert(!std::is_convertible_v<cl_half, clpp::half>);
static_assert(clpp::half{cl_ushort{2}} == 2.0F);
