#include "images/images.hpp"

#include <cmath>

namespace {

constexpr const char* sample_code = R"(
kernel void sample(read_only image2d_t picture, sampler_t how, float x, global float* red) {
    *red = read_imagef(picture, how, (float2)(x, 0.5f)).x;
})";

struct with_gradient : test::on_device {
    clpp::image2d<cl_float4> gradient{
        ctx, {CL_RGBA, CL_FLOAT}, {2, 1}, std::array{cl_float4{{10}}, cl_float4{{20}}}};
    clpp::buffer<float> red{ctx, 1};
    clpp::kernel sample = compile(sample_code);

    [[nodiscard]] long red_at(const clpp::sampler& how, float x) const {
        q.launch(sample, clpp::range{1}, gradient, how, x, red);
        return std::lround(q.read(red)[0]);
    }
};

} // namespace

TEST_CASE_METHOD(with_gradient, "a sampler decides what lies between and beyond the pixels") {
    CHECK(red_at(clpp::sampler{ctx}, 9) == 20);
    CHECK(red_at(clpp::sampler{ctx, {.addressing = CL_ADDRESS_CLAMP}}, 9) == 0);
    CHECK(red_at(clpp::sampler{ctx, {.filter = CL_FILTER_LINEAR}}, 1) == 15);
    CHECK(red_at(clpp::sampler{ctx, {.normalized_coords = true, .addressing = CL_ADDRESS_REPEAT}},
                 1.25F) == 10);
    CHECK_ERROR(clpp::argument_error, clpp::sampler(ctx, {.addressing = CL_ADDRESS_REPEAT}),
                "normalized");
}

TEST_CASE_METHOD(with_gradient, "a sampler is made with properties or refused") {
    const auto make = [&] { return clpp::sampler{ctx, {.filter = CL_FILTER_LINEAR}, {}}; };
    if (dev.opencl_version() < clpp::version{2, 0}) {
        CHECK_ERROR(clpp::unsupported_error, make(), "samplers with properties");
        return;
    }
    CHECK(make().get_info<CL_SAMPLER_FILTER_MODE>() == CL_FILTER_LINEAR);
    CHECK(red_at(make(), 1) == 15);
    CHECK_ERROR(clpp::argument_error,
                clpp::sampler(ctx, {}, {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR}),
                "another argument");
}

TEST_CASE_METHOD(with_gradient, "images and samplers are checked as arguments") {
    const clpp::range one{1};
    const clpp::sampler how{ctx};
    const clpp::image3d<cl_float4> volume{ctx, {CL_RGBA, CL_FLOAT}, {2, 2, 2}};
    CHECK_ERROR(clpp::argument_error, q.launch(sample, one, volume, how, 0.F, red), "picture",
                "image2d_t", "image3d");
    CHECK_ERROR(clpp::argument_error, q.launch(sample, one, red, how, 0.F, red), "image2d_t",
                "buffer<float>");
    CHECK_ERROR(clpp::argument_error, q.launch(sample, one, gradient, 1, 0.F, red), "sampler_t",
                "int");
    CHECK_ERROR(clpp::argument_error, q.launch(sample, one, gradient, how, 0.F, gradient), "red",
                "image2d");
    CHECK_ERROR(clpp::argument_error, q.launch(sample, one, gradient, clpp::sampler{}, 0.F, red),
                "empty");
    CHECK_ERROR(clpp::argument_error,
                q.launch(sample, one, gradient, clpp::sampler{clpp::context{dev}}, 0.F, red),
                "another context");
}

TEST_CASE_METHOD(with_gradient, "images and samplers are parameters of a typed kernel") {
    const clpp::typed_kernel<clpp::image2d<cl_float4>, clpp::sampler, float, clpp::global<float>>
        typed{sample};
    const clpp::sampler nearest{ctx};
    q.launch(typed, clpp::range{1}, gradient, nearest, 1.5F, red);
    CHECK(q.read(red)[0] == 20);
}

TEST_CASE_METHOD(with_gradient, "a temporary sampler lasts until its launch is done") {
    q.launch(sample, clpp::range{1}, gradient, clpp::sampler{ctx}, 1.5F, red);
    CHECK(q.read(red)[0] == 20);
}

TEST_CASE_METHOD(test::on_device, "a kernel writes an image") {
    const clpp::kernel paint = compile(R"(kernel void paint(write_only image2d_t out) {
        const uint i = get_global_id(1) * get_global_size(0) + get_global_id(0);
        write_imageui(out, (int2)(get_global_id(0), get_global_id(1)), i + (uint4)(0, 100, 200, 300));
    })");
    const clpp::image2d<test::rgba> out{ctx, test::rgba_format, {5, 3}, CL_MEM_WRITE_ONLY};
    q.launch(paint, clpp::range{5, 3}, out);
    CHECK(q.read(out) == test::picture(15));
}
