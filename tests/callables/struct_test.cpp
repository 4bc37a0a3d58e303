// The members of structs, in callables, in projections and at a launch.
#include "fixture.hpp"

namespace physics {

enum class phase : cl_uchar { solid, liquid };

struct orbit {
    cl_short turns;
    phase state;
    bool is_bound;

    friend bool operator==(const orbit&, const orbit&) = default;
};
CLPP_STRUCT(orbit, turns, state, is_bound);

struct body {
    clpp::float3 velocity;
    float mass;
    orbit path;
    cl_long history[2]; // NOLINT(*-avoid-c-arrays)
    int unlisted;

    friend bool operator==(const body&, const body&) = default;
};

} // namespace physics

CLPP_STRUCT(physics::body, velocity, mass, path, history);

namespace {

using physics::body;
using physics::phase;

#pragma pack(push, 1)
struct packed {
    cl_uchar tag;
    cl_uint value;

    friend bool operator==(const packed&, const packed&) = default;
};
#pragma pack(pop)
CLPP_STRUCT(packed, tag, value);

struct undescribed {
    cl_uchar group;
    float weight;
};

struct range_of_values {
    float low;
    int high;
};
CLPP_STRUCT(range_of_values, low, high);

const std::vector<body> some_bodies{{{1, 2, 3}, 5, {7, phase::solid, true}, {1, -2}, 11},
                                    {{4, 5, 6}, 2, {-8, phase::liquid, false}, {3, 4}, 12}};

} // namespace

TEST_CASE_METHOD(with_callables, "the members of a struct are read and assigned") {
    check_alike(
        [heavy = some_bodies[0]](auto b) {
            b.velocity *= b.mass;
            b.velocity.y = heavy.mass;
            b.path.turns = clpp::convert<cl_short>(b.path.turns + (b.path.state == phase::liquid));
            auto& [turns, state, is_bound] = b.path;
            is_bound = !is_bound;
            b.history[1] += b.history[0] << 40;
            return clpp::select(b.mass > 9, heavy, b);
        },
        std::vector{some_bodies[0], some_bodies[1]});
}

TEST_CASE_METHOD(with_callables, "a struct is made of its members, also a packed one") {
    check_alike(
        [](auto p) {
            return clpp::convert<packed>(clpp::convert<cl_uchar>(p.value >> 24U), p.value + p.tag);
        },
        std::vector<packed>{{1, 0x12345678}, {2, 0xFF0000FF}});
}

TEST_CASE_METHOD(with_callables, "a pointer to a member projects any struct") {
    const auto values = upload(std::vector<undescribed>{{2, 0.5F}, {1, 4}, {1, -3}, {0, 1}});
    const auto weights = values | views::transform(&undescribed::weight);
    const auto is_positive = [](auto x) { return x > 0; };
    CHECK(alg.max_element(values, {}, &undescribed::weight) == 1);
    CHECK(alg.count_if(values, is_positive, &undescribed::group) == 3);
    alg.sort(values, {}, &undescribed::weight);
    CHECK(read(alg, weights) == std::vector{-3.0F, 0.5F, 1.0F, 4.0F});

    const auto places = room<cl_uint>(1);
    alg.lower_bound(values, views::repeat(0.75F, 1), places, {}, &undescribed::weight);
    CHECK(q.read(places) == std::vector{2U});

    // The view of one member is an output, which leaves the others as they are.
    alg.transform(values, weights, std::negate{}, &undescribed::group);
    alg.for_each(values, [](auto& weight) { weight *= 2; }, &undescribed::weight);
    CHECK(alg.stable_partition(values, is_positive, &undescribed::group) == 3);
    CHECK(read(alg, weights) == std::vector{-2.0F, -4.0F, -2.0F, 0.0F});
    CHECK(alg.unique(
              values, [](auto a, auto b) { return (a > 0) == (b > 0); }, &undescribed::group) == 2);
    CHECK(alg.copy_if(values.whole().part(3, 2), clpp::discard, is_positive, &undescribed::group) ==
          1);
}

TEST_CASE_METHOD(with_callables, "a launch compares the members by their names") {
    using clpp::argument_error;
    const auto with_struct = [&](const std::string& members) {
        return compile("typedef struct { " + members +
                       " } pair; kernel void k(global pair* all, pair one) { *all = one; }");
    };
    const clpp::buffer<range_of_values> all{ctx, 1};
    const range_of_values one{1.5F, 2};
    const auto launch = [&](const clpp::kernel& code) { q.launch(code, clpp::range{1}, all, one); };
    launch(with_struct("float low; int high;"));
    CHECK(q.read_at(all, 0).high == 2);
    CHECK_ERROR(argument_error, launch(with_struct("int high; float low;")),
                "\"low\" lies at byte 4");
    CHECK_ERROR(argument_error, launch(with_struct("float low, high;")), "\"high\" is float",
                "int");
    const clpp::kernel renamed = with_struct("float low; int top;");
    CHECK_ERROR(argument_error, launch(renamed), "no member \"high\"");
    CHECK_ERROR(argument_error, renamed.set_arg(1, one), "no member \"high\"");
    CHECK_NOTHROW(q.launch(renamed, clpp::range{1}, clpp::unchecked(all), clpp::unchecked(one)));

    const auto with_orbit = [&](const std::string& members) {
        q.launch(compile("struct orbit { " + members +
                         " }; struct body { float3 velocity; float mass; struct orbit path; long "
                         "history[2]; int other; }; kernel void k(global struct body* all) {}"),
                 clpp::range{1}, clpp::buffer<body>{ctx, 1});
    };
    CHECK_NOTHROW(with_orbit("short turns; uchar state, is_bound;"));
    CHECK_ERROR(argument_error, with_orbit("short turns; uchar is_bound, state;"),
                "\"path.state\"");
}
