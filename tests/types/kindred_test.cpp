// Arguments that are not of the parameter's type, and suit it if their value does.
#include "support/fixture.hpp"

#include <clpp/command_buffer.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace {

using clpp::argument_error;

struct with_kindred_types : test::on_device {
    clpp::range one{1};
    clpp::buffer<cl_long> out{ctx, 1};
    clpp::buffer<float> eight = clpp::make_buffer(ctx, std::vector(8, 1.0F));
    clpp::buffer<float> ten{ctx, 10};

    [[nodiscard]] clpp::kernel storing(const std::string& type) const {
        return compile("kernel void store(global long* out, " + type + " n) { *out = n; }");
    }

    [[nodiscard]] clpp::kernel doubling() const {
        return compile("kernel void twice(global float4* v) { v[get_global_id(0)] *= 2; }");
    }

    [[nodiscard]] cl_long stored(const clpp::kernel& code, auto number) const {
        q.launch(code, one, out, number);
        return q.read(out).at(0);
    }
};

} // namespace

TEST_CASE_METHOD(with_kindred_types, "an integer of the other sign passes if its value fits") {
    const clpp::kernel of_uint = storing("uint");
    for (int repeat = 0; repeat < 2; ++repeat) { // Later launches take a shorter way.
        CHECK(stored(of_uint, 1000) == 1000);
        CHECK(stored(of_uint, INT32_MAX) == INT32_MAX);
        CHECK_ERROR(argument_error, stored(of_uint, -1), "\"n\"", "is uint", "-1 does not fit");
        CHECK_ERROR(argument_error, stored(of_uint, INT32_MIN), "-2147483648 does not fit");
        CHECK(stored(of_uint, UINT32_MAX) == UINT32_MAX);
    }
    CHECK_ERROR(argument_error, stored(of_uint, cl_long{1}), "argument is long");
    CHECK_ERROR(argument_error, stored(of_uint, cl_short{1}), "argument is short");
    CHECK_ERROR(argument_error, stored(of_uint, 1.0F), "argument is float");

    const clpp::kernel of_long = storing("long");
    CHECK(stored(of_long, cl_ulong{INT64_MAX}) == INT64_MAX);
    CHECK_ERROR(argument_error, stored(of_long, UINT64_MAX), "18446744073709551615 does not fit");
    CHECK(stored(of_long, cl_long{-1}) == -1);

    const clpp::kernel of_char = storing("char");
    CHECK(stored(of_char, cl_uchar{127}) == 127);
    CHECK_ERROR(argument_error, stored(of_char, cl_uchar{128}), "128 does not fit");
}

TEST_CASE_METHOD(with_kindred_types, "the sign of vectors and of elements must still agree") {
    const clpp::kernel f = compile("kernel void f(global uint* p, uint2 v) {}");
    CHECK_ERROR(argument_error, q.launch(f, one, eight.as<int>(), clpp::uint2{}), "buffer<int>");
    CHECK_ERROR(argument_error, q.launch(f, one, nullptr, clpp::int2{}), "argument is int2");
    CHECK_ERROR(argument_error, q.launch(f, one, nullptr, cl_long{}), "argument is long");
}

TEST_CASE_METHOD(with_kindred_types, "numbers pass for vectors if they make whole ones") {
    const clpp::kernel twice = doubling();
    q.launch(twice, clpp::range{2}, eight);
    q.launch(twice, clpp::range{2}, eight);
    CHECK_ERROR(argument_error, q.launch(twice, one, ten), "float4*", "buffer<float>",
                "10 elements", "vectors of 4");
    CHECK_ERROR(argument_error, q.launch(twice, one, eight.as<const float>()), "could write");
    CHECK_ERROR(argument_error, q.launch(twice, one, eight.as<clpp::float2>()), "buffer<float2>");
    CHECK(q.read(eight) == std::vector(8, 4.0F));

    const clpp::kernel f =
        compile("kernel void f(constant uchar16* a, local int2* b, global float3* c) {}");
    const auto bytes = eight.as<const cl_uchar>();
    CHECK_NOTHROW(q.launch(f, one, bytes, clpp::local<int>{6}, nullptr));
    CHECK_NOTHROW(q.launch(f, one, bytes, clpp::local<int>{0}, nullptr));
    CHECK_ERROR(argument_error, q.launch(f, one, bytes, clpp::local<int>{5}, nullptr),
                "5 elements");
    CHECK_ERROR(argument_error, q.launch(f, one, bytes, clpp::local<int>{6}, eight), "float3*");
}

TEST_CASE_METHOD(with_kindred_types, "numbers in misaligned host memory do not crash as vectors") {
    std::vector<clpp::float4> host(3, 1);
    const auto shifted = clpp::use_host_memory(ctx, std::span{&host[0].y, 8});
    if (test::bug::works_in_host_memory.affects(dev)) {
        CHECK_ERROR(argument_error, q.launch(doubling(), one, shifted), "aligned to 16 bytes");
    } else {
        q.launch(doubling(), clpp::range{2}, shifted);
        CHECK(q.read(shifted) == std::vector(8, 2.0F));
    }
}

TEST_CASE_METHOD(with_kindred_types, "a shared pointer to numbers must be aligned for vectors") {
    SKIP_IF(!clpp::detail::has_svm(dev), "the device has no shared virtual memory");
    const clpp::kernel twice = doubling();
    const clpp::svm<float> shared{ctx, 8};
    q.fill(shared, 1.0F);
    q.launch(twice, one, clpp::svm_pointer{ctx, shared.address() + 4});
    CHECK_ERROR(argument_error, q.launch(twice, one, clpp::svm_pointer{ctx, shared.address() + 1}),
                "no multiple of 16 bytes");
    CHECK_ERROR(argument_error, q.launch(twice, one, clpp::svm<float>(ctx, 7)), "7 elements");
    CHECK(q.read(shared) == std::vector<float>{1, 1, 1, 1, 2, 2, 2, 2});
}

TEST_CASE_METHOD(with_kindred_types, "values are checked by set_arg and in recordings") {
    const clpp::kernel store = storing("uint");
    store.set_args(out, 7);
    CHECK_ERROR(argument_error, store.set_arg(1, -7), "-7 does not fit");
    CHECK_ERROR(argument_error, store.set_args(out), "takes 2 arguments");
    CHECK_ERROR(argument_error, store.set_args(nullptr, 1.0F), "argument is float");
    q.launch(store, one);
    CHECK(q.read(out).at(0) == 7);

    const auto recorded = [&](int number) {
        return clpp::command_buffer{q,
                                    [&](clpp::recorder& r) { r.launch(store, one, out, number); }};
    };
    q.replay(recorded(9));
    CHECK(q.read(out).at(0) == 9);
    CHECK_ERROR(argument_error, recorded(-9), "-9 does not fit");
}

TEST_CASE_METHOD(with_kindred_types, "a typed kernel takes lanes but declares the real types") {
    const clpp::kernel twice = doubling();
    const clpp::typed_kernel<clpp::global<clpp::float4>> ours{twice};
    q.launch(ours, clpp::range{2}, eight);
    q.launch(clpp::typed_kernel<clpp::global<cl_float4>>{twice}, clpp::range{2}, eight);
    CHECK(q.read(eight) == std::vector(8, 4.0F));
    CHECK_ERROR(argument_error, q.launch(ours, one, ten), "10 elements");
    CHECK_ERROR(argument_error, clpp::typed_kernel<clpp::global<float>>{twice}, "float4*");
    using of_int = clpp::typed_kernel<clpp::global<cl_long>, int>;
    CHECK_ERROR(argument_error, of_int{storing("uint")}, "is uint");
}

TEST_CASE_METHOD(with_kindred_types, "resolved typedefs take what their types take") {
    clpp::program prog{ctx, "typedef uint u32; typedef float4 quad;"
                            "kernel void f(global quad* v, u32 n) { v->w = n; }"};
    const clpp::kernel f{prog.build(clpp::build_options{}.resolve_types()), "f"};
    q.launch(f, one, eight, 5);
    CHECK(q.read(eight).at(3) == 5.0F);
    CHECK_ERROR(argument_error, q.launch(f, one, eight, -5), "u32 (uint)", "-5 does not fit");
    CHECK_ERROR(argument_error, q.launch(f, one, ten, 5), "quad* (float4)", "10 elements");
}
