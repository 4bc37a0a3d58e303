#include "features.cl.hpp"
#include "images.cl.hpp"
#include "own.cl.hpp"
#include "programs/scratch.hpp"
#include "support/fixture.hpp"

#include <clpp/algorithms.hpp>
#include <clpp/command_buffer.hpp>

#include <array>
#include <concepts>
#include <string>
#include <vector>

namespace {

namespace bound = features_cl;

template <class Kernel, class... Args>
concept launchable =
    requires(clpp::queue q, Kernel code, Args... args) { q.launch(code, clpp::range{1}, args...); };

static_assert(std::same_as<bound::real, float> && std::same_as<bound::index_t, cl_uint>);
static_assert(std::same_as<bound::shape_s, bound::shape>);
static_assert(bound::solid == 7 && bound::filling::inverted == -1);
static_assert(sizeof(bound::shape) == 32 && sizeof(bound::record) == 9);
static_assert(std::derived_from<decltype(bound::kernels::step),
                                clpp::typed_kernel<clpp::global<bound::shape>, float, cl_uint>>);

using step_kernel = decltype(bound::kernels::step);
static_assert(launchable<step_kernel, clpp::buffer<bound::shape>, float, cl_uint>);
static_assert(!launchable<step_kernel, clpp::buffer<float>, float, cl_uint>);
static_assert(!launchable<step_kernel, clpp::buffer<bound::shape>, double, cl_uint>);
static_assert(!launchable<step_kernel, clpp::buffer<bound::shape>, float>);

using rows = clpp::buffer<std::array<cl_int, 2>>;
using untyped_kernel = decltype(bound::kernels::untyped);
static_assert(launchable<untyped_kernel, clpp::buffer<const char>, clpp::local<double>, rows>);
static_assert(!launchable<untyped_kernel, clpp::local<int>, clpp::local<int>, rows>);
static_assert(!launchable<untyped_kernel, const int*, clpp::local<int>, rows>);

using sample_kernel = decltype(images_cl::kernels::sample);
using pixels = clpp::buffer<clpp::float4>;
static_assert(launchable<sample_kernel, clpp::image2d<cl_uchar4>, clpp::sampler, pixels>);
static_assert(!launchable<sample_kernel, clpp::image3d<cl_uchar4>, clpp::sampler, pixels>);

static_assert(std::same_as<own_cl::particle, mine::particle>);
static_assert(clpp::type_name<mine::particle> == "particle");
static_assert(clpp::type_name<bound::template_> == "template");

// NOLINTBEGIN(*-avoid-c-arrays)
using clpp::generated::stands_for;
static_assert(stands_for<float[4], clpp::float4> && stands_for<cl_float4, clpp::float4>);
static_assert(stands_for<float[3], clpp::float3> && !stands_for<float[3], clpp::float4>);
static_assert(!stands_for<float[2][3], clpp::float3[2]>);
static_assert(!stands_for<int, float> && !stands_for<int, cl_uint> && !stands_for<bool, cl_uchar>);
static_assert(!stands_for<int*, cl_ulong> && !stands_for<double, clpp::float2>);
// NOLINTEND(*-avoid-c-arrays)

/// How far one step of two seconds moves a shape.
float fall(const clpp::context& ctx, const clpp::queue& q, const bound::kernels& k) {
    const auto shapes = clpp::make_buffer(ctx, std::vector<bound::shape>(3));
    q.launch(k.step, clpp::at_least(3), shapes, 2.0F, 3U);
    return q.read(shapes)[2].centre.y;
}

} // namespace

TEST_CASE_METHOD(test::on_device, "bound kernels get their structs, enums and aliases") {
    const bound::kernels k{ctx};
    CHECK(fall(ctx, q, k) == -20);

    bound::scene given{};
    given.shapes[1].radius = 5;
    given.fill = bound::inverted;
    given.grid.columns = 640;
    given.bits = 0x00030002;
    given.part_1.last = 10;
    const auto records = clpp::make_buffer(ctx, std::vector<bound::record>{{1, 2}, {3, 1LL << 40}});
    const clpp::buffer<cl_long> out{ctx, 5};
    q.launch(k.describe, clpp::range{1}, given, records, out);
    CHECK(q.read(out) == std::vector<cl_long>{5, -1, 640, 13, 1LL << 40});
}

TEST_CASE_METHOD(test::on_device, "kernels from macros, keywords and untyped pointers are bound") {
    const bound::kernels k{ctx};
    const auto numbers = clpp::make_buffer(ctx, std::vector<cl_int>{21});
    q.launch(k.scale_int, clpp::range{1}, numbers, 2);
    const rows table{ctx, 2};
    q.launch(k.untyped, clpp::range{1}, numbers, clpp::local<char>{4}, table);
    CHECK(q.read(table)[1][1] == 42);

    const auto vectors = clpp::make_buffer(ctx, std::vector<cl_float4>{{{1, 2, 3, 4}}});
    q.launch(k.scale_float4, clpp::range{1}, vectors, clpp::float4{1, 1, 1, 2});
    CHECK(q.read(vectors)[0].s[3] == 8);

    // The field that is called class_ in the kernel keeps that name, so class gets a longer one.
    const auto odd = clpp::make_buffer(ctx, std::vector<bound::template_>{{0, 30, {}}});
    q.launch(k.delete_, clpp::range{1}, odd, 4);
    CHECK(q.read(odd)[0].class__ == 34);

    const clpp::buffer<clpp::half> halves{ctx, 1};
    q.launch(k.halve, clpp::range{1}, clpp::make_buffer(ctx, std::vector{1.5F}), halves);
    CHECK(q.read(halves)[0].bits() == 0x3E00);
}

TEST_CASE_METHOD(test::on_device, "a bound kernel can be recorded") {
    const bound::kernels k{ctx};
    const auto total = clpp::make_buffer(ctx, std::vector<cl_int>{0});
    const clpp::command_buffer twice{q, [&](clpp::recorder& r) {
                                         r.launch(k.count, clpp::range{1}, total);
                                         r.launch(k.count, clpp::range{1}, total);
                                     }};
    q.replay(twice);
    CHECK(q.read(total)[0] == 2);
}

TEST_CASE_METHOD(test::on_device, "a bound kernel takes an image of any pixels") {
    SKIP_IF(!dev.get_info<CL_DEVICE_IMAGE_SUPPORT>(), "the device has no images");
    const images_cl::kernels k{ctx};
    const clpp::image2d<cl_float4> picture{ctx, {CL_RGBA, CL_FLOAT}, {2, 1}};
    q.write(picture, std::vector<cl_float4>{{{0, 0, 0, 0}}, {{1, 2, 3, 4}}});
    const pixels out{ctx, 1};
    q.launch(k.sample, clpp::range{1}, picture, clpp::sampler{ctx}, out);
    CHECK(q.read(out)[0] == clpp::float4{1, 2, 3, 4});
}

TEST_CASE_METHOD(test::on_device, "a struct of the user's own stands for the kernel's") {
    const own_cl::kernels k{ctx};
    own_cl::emitter from{.flag = 2, .first{}};
    from.first.colour[3] = 9;
    from.first.parts[1].weights[1] = 5;
    const clpp::buffer<mine::particle> out{ctx, 2};
    q.launch(k.emit, clpp::range{1}, out, from);
    CHECK(q.read(out)[1].colour[3] == 9);
    CHECK(q.read(out)[1].parts[1].weights[1] == 7);
}

TEST_CASE_METHOD(test::on_device, "options that change no type replace those of the binding") {
    CHECK(fall(ctx, q, bound::kernels{ctx, "-DGRAVITY=3 -Werror"}) == 6);
}

TEST_CASE_METHOD(test::on_device, "options that change a type are refused, with both types") {
    const auto bind = [&](const char* options) { return bound::kernels{ctx, options}; };
    CHECK_ERROR(clpp::build_error, bind("-DREAL=int"), "features.cl",
                "real is int on the device, but was bound as float");
    CHECK_ERROR(clpp::build_error, bind("-DSHAPES=3"),
                "the size of scene.shapes is 96 on the device, but was bound as 64");
    CHECK_ERROR(clpp::build_error, bind("-DSOLID=-8"),
                "solid is -8 on the device, but was bound as 7");
    CHECK_ERROR(clpp::build_error, bind("-DWIDE"),
                "kernel \"count\" takes (global long*) on the device",
                "bound with (__global int*)");
    CHECK_ERROR(clpp::build_error, bind("-DWITH_COLOUR"), "shape is not as it was bound",
                "'colour'");
}

TEST_CASE_METHOD(test::on_device, "an error that only options bring has its file and line") {
    CHECK_ERROR(clpp::build_error, (bound::kernels{ctx, "-DBROKEN"}),
                "features.cl:45:", "undeclared");
}

TEST_CASE_METHOD(test::on_device,
                 "bound kernels come from a cache, which confirms their types too") {
    const test::scratch folder;
    const clpp::program_cache cache{folder.root};
    static_cast<void>(own_cl::kernels{ctx, cache});
    cache.flush();
    const own_cl::kernels again{ctx, cache};
    CHECK(cache.stats().hits == 1);
    CHECK_ERROR(clpp::build_error, (own_cl::kernels{ctx, cache, "-DID=uint"}),
                "particle_parts.id is uint on the device, but was bound as int");
    CHECK(fall(ctx, q, bound::kernels{ctx, cache}) == -20);
}

TEST_CASE_METHOD(test::on_device,
                 "definitions that share a type can be joined, and need no macro") {
    const std::string text = std::string{clpp::type_definition<bound::scene>} +
                             std::string{clpp::type_definition<bound::template_>} +
                             "kernel void k(global scene* s, global template* t) {"
                             "    s[1].shapes[1] = t[1].shape; s[1].fill = solid; }";
    std::vector<bound::template_> given(2);
    given[1].shape.radius = 3;
    const auto scenes = clpp::make_buffer(ctx, std::vector<bound::scene>(2));
    q.launch(compile(text), clpp::range{1}, scenes, clpp::make_buffer(ctx, given));
    CHECK(q.read(scenes)[1].shapes[1].radius == 3);
    CHECK(q.read(scenes)[1].fill == bound::solid);
}

TEST_CASE_METHOD(test::on_device, "a callable names the members of a generated struct") {
    bound::scene given{};
    given.shapes[1].centre = {1, 2, 3};
    given.grid.columns = 4;
    given.high = 9;
    const auto scenes = clpp::make_buffer(ctx, {given});
    clpp::algorithms{q}.for_each(scenes, [](auto& one) {
        one.shapes[0].radius = one.shapes[1].centre.z * one.grid.columns;
        one.fill = bound::inverted;
    });
    const bound::scene changed = q.read_at(scenes, 0);
    CHECK(changed.shapes[0].radius == 12);
    CHECK(changed.fill == bound::inverted);
    CHECK(changed.high == 9);
}
