// What several files, or a file and the host, have in common: constants, and the types of headers.
#include "constants.cl.hpp"
#include "first.cl.hpp"
#include "other/second.cl.hpp"
#include "support/fixture.hpp"

#include <concepts>
#include <limits>

namespace {

template <class Wanted>
constexpr bool is_exactly(std::same_as<Wanted> auto constant, Wanted value) {
    return constant == value;
}

static_assert(is_exactly(constants_cl::TILE, 16) && is_exactly(constants_cl::AREA, 256));
static_assert(is_exactly(constants_cl::MASK, 0xFFFFFFFFU) && is_exactly(constants_cl::TAPS, 3));
static_assert(is_exactly(constants_cl::WIDE_MASK, cl_ulong{0xFFFFFFFFFF}));
static_assert(is_exactly(constants_cl::LOWEST, std::numeric_limits<cl_long>::min()));
static_assert(is_exactly(constants_cl::THIRD, 1.0F / 3) &&
              is_exactly(constants_cl::TENTHS, 0.1 * 3));
static_assert(is_exactly(constants_cl::FAR, -std::numeric_limits<float>::infinity()));
static_assert(is_exactly(constants_cl::FILTER_BYTES, cl_ulong{sizeof(first_cl::filter)}));
static_assert(is_exactly(constants_cl::AFTER_BINS, 257) && is_exactly(constants_cl::gravity, 9.5F));
static_assert(is_exactly(constants_cl::fast, constants_cl::pace{16}));
static_assert(is_exactly(constants_cl::level, cl_uchar{200}));
static_assert(is_exactly(constants_cl::usual_edge, first_cl::WRAP));

static_assert(std::same_as<first_cl::filter, other::second_cl::filter>);
static_assert(std::same_as<first_cl::window, other::second_cl::extent>);
static_assert(clpp::type_name<other::second_cl::filter> == "filter");

} // namespace

TEST_CASE_METHOD(test::on_device, "options may change what is not bound, and remove a constant") {
    const auto out = q.filled(1, 0);
    const constants_cl::kernels k{ctx, "-DDEPTH=3 -DSTRIDE=9 -DWITHOUT_LIMIT -Werror"};
    q.launch(k.report, clpp::range{1}, out);
    CHECK(q.read(out)[0] == (constants_cl::AREA * 3) + 9);
    CHECK(constants_cl::kernels{ctx, "-cl-single-precision-constant -cl-fast-relaxed-math"}.report);
}

TEST_CASE_METHOD(test::on_device, "an option that changes a bound constant is refused") {
    const auto bind = [&](const char* options) { return constants_cl::kernels{ctx, options}; };
    CHECK_ERROR(clpp::build_error, bind("-DLARGE"), "constants.cl",
                "ROWS is 64 on the device, but was bound as 8", "ASSUME_UNDEFINED");
    CHECK_ERROR(clpp::build_error, bind("-DSMOOTH"),
                "blur is another number on the device, but was bound as 0.5F");
}

TEST_CASE_METHOD(test::on_device, "two files pass each other the types of a header") {
    const clpp::buffer<first_cl::filter> one{ctx, 1};
    const auto out = q.filled(1, 0);
    const first_cl::window span{0, 10};
    q.launch(first_cl::kernels{ctx}.set_edge, clpp::range{1}, one, other::second_cl::WRAP, span);
    q.launch(other::second_cl::kernels{ctx}.add_up, clpp::range{1}, one, out, first_cl::WRAP, span);
    CHECK(q.read(out)[0] == 22);
}
