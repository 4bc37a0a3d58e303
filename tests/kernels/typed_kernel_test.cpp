#include "support/fixture.hpp"

namespace {

using clpp::global;
using clpp::local;
using scale_kernel = clpp::typed_kernel<global<const float>, global<float>, local<float>, cl_uint>;

template <class... Args>
constexpr bool launches_with =
    requires(clpp::queue q, scale_kernel k, Args... args) { q.launch(k, clpp::range{1}, args...); };

using floats = clpp::buffer<float>;
static_assert(launches_with<floats, floats, local<float>, cl_uint>);
static_assert(launches_with<clpp::buffer<const float>, std::nullptr_t, local<float>, cl_ushort>);
static_assert(!launches_with<floats, floats, local<float>, bool>);
static_assert(!launches_with<floats, floats, local<float>, int>);
static_assert(!launches_with<floats, floats, local<float>, std::vector<int>>);

struct with_scale_program : test::on_device {
    clpp::program prog = clpp::program{ctx, R"(
        kernel void scale(global const float* in, global float* out, local float* tile, uint by) {
            tile[0] = in[0];
            out[0] = tile[0] * by;
        })"}
                             .build();
};

} // namespace

TEST_CASE_METHOD(with_scale_program, "a typed kernel launches and widens its numbers") {
    const scale_kernel scale{prog, "scale"};
    const auto v = clpp::make_buffer(ctx, std::vector{1.5F});
    q.launch(scale, clpp::range{1}, v, v, local<float>{1}, 2U);
    q.async().launch(scale, clpp::range{1}, v, v, local<float>{1}, cl_uchar{3}).wait();
    CHECK(q.read(v) == std::vector{9.0F});
    CHECK(scale.untyped().get_info<CL_KERNEL_NUM_ARGS>() == 4);
}

TEST_CASE_METHOD(with_scale_program, "a typed kernel is checked when it is made") {
    using too_few = clpp::typed_kernel<global<const float>>;
    using wrong_element =
        clpp::typed_kernel<global<const int>, global<float>, local<float>, cl_uint>;
    using wrong_const =
        clpp::typed_kernel<global<const float>, global<const float>, local<float>, cl_uint>;
    using wrong_space = clpp::typed_kernel<global<float>, global<float>, global<float>, cl_uint>;
    CHECK_ERROR(clpp::argument_error, too_few(prog, "scale"), "takes 4 arguments");
    CHECK_ERROR(clpp::argument_error, wrong_element(prog, "scale"), "\"in\"", "global<const int>");
    CHECK_ERROR(clpp::argument_error, wrong_const(prog, "scale"), "\"out\"", "could write");
    CHECK_ERROR(clpp::argument_error, wrong_space(prog, "scale"), "\"tile\"", "local float*");
}
