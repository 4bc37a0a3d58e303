#include "support/fixture.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace {

struct interval {
    float low, high;
};

struct nameless {};

} // namespace

template <>
inline constexpr std::string_view clpp::type_name<interval> = "interval";

template <>
inline constexpr std::string_view clpp::type_definition<interval> =
    "typedef struct { float low, high; } interval;\n";

namespace {

using clpp::type_name;
using clpp::detail::has_type_name;

static_assert(type_name<char> == "char" && type_name<cl_char> == "char" &&
              type_name<cl_uchar> == "uchar" && type_name<cl_short> == "short" &&
              type_name<cl_ushort> == "ushort" && type_name<int> == "int" &&
              type_name<unsigned> == "uint" && type_name<long long> == "long" &&
              type_name<cl_ulong> == "ulong" && type_name<clpp::half> == "half" &&
              type_name<float> == "float" && type_name<const double> == "double");
static_assert(type_name<clpp::float3> == "float3" && type_name<clpp::double16> == "double16" &&
              type_name<const cl_uint8> == "uint8" && type_name<cl_half2> == "half2" &&
              type_name<cl_ushort2> == "ushort2" && type_name<const interval> == "interval");
static_assert(has_type_name<const interval> && !has_type_name<nameless> &&
              !has_type_name<const nameless> && !has_type_name<bool> && !has_type_name<int*>);
static_assert(clpp::type_definition<float>.empty() &&
              clpp::type_definition<const interval> == clpp::type_definition<interval>);

/// Copies `value` through a kernel that is written over its type.
template <class T>
T echo(const test::on_device& on, const T& value) {
    const clpp::kernel copy = on.compile(std::string{clpp::type_definition<T>} +
                                             "kernel void copy(global T* out, T in) { *out = in; }",
                                         clpp::build_options{}.define("T", type_name<T>).text());
    const clpp::buffer<T> out{on.ctx, 1};
    on.q.launch(copy, clpp::range{1}, out, value);
    return on.q.read(out).at(0);
}

} // namespace

TEST_CASE("one kernel's text serves several types") {
    const test::on_device on;
    CHECK(echo(on, std::uint64_t{1} << 40U) == std::uint64_t{1} << 40U);
    CHECK(echo(on, clpp::short3{1, -2, 3}) == clpp::short3{1, -2, 3});
    CHECK(echo(on, interval{1, 2}).high == 2);
}
