#include "support/fixture.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace {

struct Point {
    float x, y, z;
};

struct matrix_on_device {
    clpp::buffer<float> cells;
};

struct metres {
    double value;
};

enum class mode : std::uint8_t { off, on };

const clpp::range once{1};

} // namespace

template <>
struct clpp::kernel_argument<matrix_on_device> {
    static const buffer<float>& from(const matrix_on_device& matrix) { return matrix.cells; }
};

template <>
struct clpp::kernel_argument<metres> {
    static float from(const metres& length) { return static_cast<float>(length.value); }
};

static_assert(clpp::argument<Point> && clpp::argument<cl_float4> && clpp::argument<mode>);
static_assert(!clpp::argument<std::vector<float>> && !clpp::argument<float*> &&
              !clpp::argument<bool> && !clpp::argument<cl_mem> &&
              !clpp::argument<std::span<float>> && !clpp::argument<std::string_view> &&
              !clpp::argument<std::vector<float>::iterator> &&
              !clpp::argument<clpp::buffer_part<float>>);

TEST_CASE_METHOD(test::on_device, "a wrong type names the kernel the parameter and both types",
                 "[argument-mismatch]") {
    using clpp::argument_error;
    const clpp::kernel scale =
        compile("kernel void scale(global float* data, float factor) { *data *= factor; }");
    const auto floats = clpp::make_buffer(ctx, std::vector{3.0F});
    CHECK_ERROR(argument_error, q.launch(scale, once, floats, 2), "\"scale\"",
                "parameter 1 (\"factor\") is float", "argument is int");
    CHECK_ERROR(argument_error, q.launch(scale, once, floats, 2.0), "is float",
                "argument is double");
    CHECK_ERROR(argument_error, q.launch(scale, once, cl_ulong{8}, 2.0F),
                "parameter 0 (\"data\") is global float*", "argument is ulong");
    CHECK_ERROR(argument_error, q.launch(scale, once, clpp::buffer<int>(ctx, 1), 2.0F), "float*",
                "buffer<int>");
    CHECK_ERROR(argument_error, q.launch(scale, once, floats, floats), "is float", "buffer<float>");
    CHECK_ERROR(argument_error, q.launch(scale, once, clpp::local<float>{1}, 2.0F), "global float*",
                "local<float>");

    q.launch(scale, once, floats, 2.0F);
    CHECK_ERROR(argument_error, q.launch(scale, once, floats, 2), "argument is int");
    CHECK(q.read(floats) == std::vector{6.0F});
}

TEST_CASE_METHOD(test::on_device, "a wrong count lists the parameters") {
    const clpp::kernel two = compile("kernel void two(global const int* in, uint n) {}");
    CHECK_ERROR(clpp::argument_error, q.launch(two, once, nullptr),
                "takes 2 arguments (global const int* in, uint n), but got 1");
    CHECK_ERROR(clpp::argument_error, q.launch(two, once), "but got 0");
    CHECK_ERROR(clpp::argument_error, q.launch(two, clpp::range{0}, nullptr, 1U, 1U), "but got 3");
}

TEST_CASE_METHOD(test::on_device, "sign and vector width are checked") {
    const clpp::kernel f = compile("kernel void f(global float4* v, uint n, int2 at) {}");
    const clpp::buffer<cl_float4> vectors{ctx, 1};
    CHECK_NOTHROW(q.launch(f, once, vectors, 1U, cl_int2{}));
    CHECK_ERROR(clpp::argument_error, q.launch(f, once, vectors.as<int>(), 1U, cl_int2{}),
                "float4*", "buffer<int>");
    CHECK_ERROR(clpp::argument_error, q.launch(f, once, vectors, -1, cl_int2{}), "is uint",
                "argument is int");
    CHECK_ERROR(clpp::argument_error, q.launch(f, once, vectors, 1U, cl_long{}), "is int2",
                "argument is long");
    CHECK_ERROR(clpp::argument_error, q.launch(f, once, vectors, 1U, cl_int4{}), "is int2",
                "argument is int4");
}

TEST_CASE_METHOD(test::on_device, "const elements go only where the kernel cannot write") {
    const clpp::kernel add = compile("kernel void add(global const int* a, constant int* b, global "
                                     "int* sum) { *sum = *a + *b; }");
    const clpp::buffer<const int> in = clpp::make_buffer(ctx, std::vector{21});
    const clpp::buffer<int> out{ctx, 1};
    q.launch(add, once, in, in, out);
    CHECK(q.read(out) == std::vector{42});
    CHECK_ERROR(clpp::argument_error, q.launch(add, once, in, in, in), "\"sum\"",
                "buffer<const int>", "could write");
}

TEST_CASE_METHOD(test::on_device, "what cannot be judged passes", "[no-false-alarm]") {
    const clpp::kernel f = compile(R"(
        typedef struct { float x, y, z; } Point;
        typedef float real;
        typedef struct { int n; } interval;
        kernel void f(global Point* points, Point shift, real factor, global void* raw, global interval* i) {
            points->z = (points->z + shift.z) * factor + *(global int*)raw + i->n;
        })");
    const auto points = clpp::make_buffer(ctx, std::vector{Point{0, 0, 1}});
    const auto ten = clpp::make_buffer(ctx, std::vector{10});
    q.launch(f, once, points, Point{0, 0, 2}, 2.0F, ten, ten.as<std::byte>());
    CHECK(q.read(points).at(0).z == 26.0F);
}

TEST_CASE_METHOD(test::on_device, "three packed floats are no float3", "[float3-layout]") {
    const clpp::kernel f = compile("kernel void f(global float3* v, float3 add, global half* h) { "
                                   "*v = add + vload_half(0, h); }");
    const clpp::buffer<cl_float3> vectors{ctx, 1};
    const auto one = clpp::make_buffer(ctx, std::vector<cl_half>{0x3C00});
    q.launch(f, once, vectors, cl_float3{{1, 2, 3}}, one);
    CHECK(q.read(vectors).at(0).s[2] == 4.0F);
    CHECK_ERROR(clpp::argument_error,
                q.launch(f, once, clpp::buffer<Point>(ctx, 4), cl_float3{}, one), "float3*",
                "12 bytes");
    CHECK_ERROR(clpp::argument_error, q.launch(f, once, vectors, Point{}, one), "is float3",
                "12 bytes");
}

TEST_CASE_METHOD(test::on_device, "half is passed by value as its bits") {
    SKIP_IF(!dev.has_extension("cl_khr_fp16"), "the device has no half arithmetic");
    const clpp::kernel widen =
        compile("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                "kernel void widen(global float* out, half h) { *out = h; }");
    const clpp::buffer<float> out{ctx, 1};
    q.launch(widen, once, out, cl_half{0x4000});
    CHECK(q.read(out) == std::vector{2.0F});
}

TEST_CASE_METHOD(test::on_device, "local memory is an argument") {
    const clpp::kernel reverse = compile(R"(kernel void reverse(global int* v, local int* tile) {
        tile[get_local_id(0)] = v[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        v[get_global_id(0)] = tile[3 - get_local_id(0)];
    })");
    const auto v = clpp::make_buffer(ctx, test::iota<int>(4));
    const auto group = clpp::range{4}.local(4);
    q.launch(reverse, group, v, clpp::local<int>{4});
    CHECK(q.read(v) == std::vector{3, 2, 1, 0});

    const cl_ulong room = dev.get_info<CL_DEVICE_LOCAL_MEM_SIZE>();
    CHECK_ERROR(clpp::argument_error, q.launch(reverse, group, v, clpp::local<float>{4}),
                "local int*", "local<float>");
    CHECK_ERROR(clpp::argument_error, q.launch(reverse, group, v, v), "local int*", "buffer<int>");
    CHECK_ERROR(clpp::argument_error, q.launch(reverse, group, v, clpp::local<int>{room}),
                std::to_string(room), std::to_string(4 * room));
}

TEST_CASE_METHOD(test::on_device,
                 "nullptr and an empty buffer are null but an empty handle is refused") {
    const clpp::kernel is_null =
        compile("kernel void is_null(global int* p, global int* out) { *out += p == 0; }");
    const auto count = clpp::make_buffer(ctx, std::vector{0});
    q.launch(is_null, once, nullptr, count);
    q.launch(is_null, once, clpp::buffer<int>{ctx, 0}, count);
    CHECK(q.read(count) == std::vector{2});
    CHECK_ERROR(clpp::argument_error, q.launch(is_null, once, clpp::buffer<int>{}, count), "\"p\"",
                "moved from");
}

TEST_CASE_METHOD(test::on_device, "enums and a user's own types are arguments") {
    const clpp::kernel store =
        compile("kernel void store(global float* out, float x, uchar mode) { *out = x + mode; }");
    const matrix_on_device matrix{{ctx, 1}};
    q.launch(store, once, matrix, metres{1.5}, mode::on);
    CHECK(q.read(matrix.cells) == std::vector{2.5F});
    CHECK_ERROR(clpp::argument_error, q.launch(store, once, metres{1}, metres{1}, mode::on),
                "argument is float");
}

TEST_CASE_METHOD(test::on_device, "unchecked skips the check of one argument") {
    const clpp::kernel store =
        compile("kernel void store(global float* out, float x) { *out = x; }");
    const clpp::buffer<cl_uint> bits{ctx, 1};
    q.launch(store, once, clpp::unchecked(bits), clpp::unchecked(0x3F800000));
    CHECK(q.read(bits).at(0) == 0x3F800000);
    CHECK_ERROR(clpp::argument_error, q.launch(store, once, clpp::unchecked(bits), 1), "\"x\"");
    CHECK_ERROR(clpp::argument_error, q.launch(store, once, bits.as<float>(), clpp::unchecked(1.0)),
                "\"x\"", "refused");
}

TEST_CASE_METHOD(test::on_device, "a kernel may have no parameters") {
    const auto prog =
        clpp::program{ctx, "kernel void none() {} kernel void one(global int* v) { *v = 1; }"}
            .build();
    const clpp::buffer<int> out{ctx, 1};
    q.launch(clpp::kernel{prog, "none"}, once);
    q.launch(clpp::kernel{prog, "one"}, once, out);
    CHECK(q.read(out) == std::vector{1});
}

TEST_CASE_METHOD(test::on_device, "an unknown kernel lists the known ones") {
    const auto prog = clpp::program{ctx, "kernel void first() {} kernel void second() {}"}.build();
    CHECK_ERROR(clpp::argument_error, clpp::kernel(prog, "third"), "\"third\"", "first", "second");
    CHECK_ERROR(clpp::error, clpp::kernel(clpp::program(ctx, "kernel void f() {}"), "f"),
                "has not been built");
}
