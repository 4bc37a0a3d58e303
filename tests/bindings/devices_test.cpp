// Kernels and types that differ between devices.
#include "odd.cl.hpp"
#include "optional.cl.hpp"
#include "programs/scratch.hpp"
#include "support/drivers.hpp"
#include "support/fixture.hpp"

#include <clpp/algorithms.hpp>

#include <concepts>
#include <vector>

static_assert(std::same_as<decltype(odd_cl::cell::alive), bool>);
static_assert(std::same_as<decltype(odd_cl::node::step), cl_long>);

TEST_CASE_METHOD(test::on_device, "a bound kernel is there if the device takes its branch") {
    const optional_cl::kernels k{ctx};
    const auto number = q.filled(1, 4.0F);
    q.launch(k.halve_float, clpp::range{1}, number);
    CHECK(q.read(number)[0] == 2);

    const bool has_double = dev.has_extension("cl_khr_fp64");
    REQUIRE(static_cast<bool>(k.halve_double) == has_double);
    REQUIRE(static_cast<bool>(k.halve_pair) == !has_double);
    // Each branch has a struct of this name, and the later one gets an underscore.
    const auto precise = clpp::make_buffer(ctx, {optional_cl::sample{6, 1}});
    const auto pair = clpp::make_buffer(ctx, {optional_cl::sample_{6, 0}});
    if (has_double) {
        q.launch(k.halve_double, clpp::range{1}, precise);
        CHECK(q.read(precise)[0].value == 3);
        CHECK_ERROR(clpp::unsupported_error, q.launch(k.halve_pair, clpp::range{1}, pair),
                    "\"halve_pair\" of optional.cl", "#else of #ifdef cl_khr_fp64");
    } else {
        q.launch(k.halve_pair, clpp::range{1}, pair);
        CHECK(q.read(pair)[0].high == 3);
        CHECK_ERROR(clpp::unsupported_error, q.launch(k.halve_double, clpp::range{1}, precise),
                    "\"halve_double\" of optional.cl", "under #ifdef cl_khr_fp64");
    }

    const bool is_newer = dev.opencl_version() >= clpp::version{2, 0};
    CHECK(static_cast<bool>(k.on_newer_devices) == is_newer);
    CHECK(static_cast<bool>(k.on_older_devices) == !is_newer);
    CHECK(static_cast<bool>(k.on_intel) == dev.has_extension("cl_intel_required_subgroup_size"));
    CHECK(static_cast<bool>(k.on_qualcomm) == dev.has_extension("cl_qcom_reqd_sub_group_size"));
}

TEST_CASE_METHOD(test::on_device, "options add and remove bound kernels") {
    const auto out = q.filled(1, 0);
    const optional_cl::kernels usual{ctx};
    CHECK(usual.extra);
    const clpp::typed_kernel<clpp::global<cl_int>> copy = usual.rare;
    CHECK_ERROR(clpp::unsupported_error, q.launch(copy, clpp::range{1}, out), "\"rare\"",
                "#ifdef WITH_RARE");

    const optional_cl::kernels changed{ctx, "-DWITHOUT_EXTRA -DWITH_RARE=7"};
    CHECK_FALSE(changed.extra);
    q.launch(changed.rare, clpp::range{1}, out);
    CHECK(q.read(out)[0] == 7);
}

TEST_CASE_METHOD(test::on_device, "a kernel that the driver builds but cannot make is missing") {
    SKIP_IF(test::driver_of(dev) != test::oclgrind, "only Oclgrind builds such a kernel");
    const optional_cl::kernels k{ctx, "-DWITH_RARE=undefined()"};
    CHECK(k.halve_float);
    CHECK_ERROR(clpp::unsupported_error, q.launch(k.rare, clpp::range{1}, q.filled(1, 0)),
                "\"rare\"", "the driver cannot make it");
}

TEST_CASE_METHOD(test::on_device, "the types of an optional kernel count only where it is there") {
    const auto bind = [&] { return optional_cl::kernels{ctx, "-DWEIGHT=uint"}; };
    if (dev.has_extension("cl_khr_fp64")) {
        CHECK_ERROR(clpp::build_error, bind(), "sample.weight is uint on the device");
    } else {
        CHECK(bind().halve_pair);
    }
}

TEST_CASE_METHOD(test::on_device, "a file with missing kernels comes from a cache alone") {
    const test::scratch folder;
    const clpp::program_cache cache{folder.root};
    static_cast<void>(optional_cl::kernels{ctx, cache});
    cache.flush();
    const clpp::cache_stats before = cache.stats();
    const optional_cl::kernels again{ctx, cache};
    CHECK(cache.stats().hits > before.hits);
    CHECK(cache.stats().misses == before.misses);
    CHECK(static_cast<bool>(again.halve_double) == dev.has_extension("cl_khr_fp64"));
}

TEST_CASE_METHOD(test::on_device, "bool, size_t and pointers have the device's layout") {
    SKIP_IF(dev.get_info<CL_DEVICE_ADDRESS_BITS>() != 64, "the device has no addresses of 64 bits");
    const odd_cl::kernels k{ctx};
    const auto cells =
        clpp::make_buffer(ctx, std::vector<odd_cl::cell>{{false, 5, {}}, {true, 5, {}}});
    const clpp::buffer<cl_uchar> grown{ctx, 2};
    q.launch(k.grow, clpp::range{2}, cells, grown);
    CHECK(q.read(cells)[0].age == 5);
    CHECK(q.read(cells)[1].age == 6);
    CHECK(q.read(cells)[1].marks[2]);
    CHECK(q.read(grown) == std::vector<cl_uchar>{0, 1});

    const auto nodes =
        clpp::make_buffer(ctx, std::vector<odd_cl::node>{{0, 1ULL << 40U, 0, 0}, {}});
    q.launch(k.link, clpp::range{1}, nodes);
    const std::vector<odd_cl::node> linked = q.read(nodes);
    CHECK(linked[1].count == (1ULL << 40U) + 1);
    CHECK(linked[1].step == -1);
    CHECK(linked[0].next - linked[1].next == sizeof(odd_cl::node));

    const clpp::buffer<cl_ulong> size{ctx, 1};
    q.launch(k.measure, clpp::range{1}, size);
    CHECK(q.read(size)[0] == sizeof(odd_cl::node));
}

TEST_CASE_METHOD(test::on_device, "another width of size_t costs only the kernels that pass one") {
    const odd_cl::kernels k{ctx, "-DAS_WITH_32_BITS"};
    CHECK(k.grow);
    CHECK_FALSE(k.measure);
    CHECK_ERROR(clpp::unsupported_error,
                q.launch(k.link, clpp::range{1}, clpp::buffer<odd_cl::node>{ctx, 2}), "\"link\"",
                "size_t has 8 bytes");
}

TEST_CASE_METHOD(test::on_device, "a callable reads and assigns a generated struct with a bool") {
    const auto cells =
        clpp::make_buffer(ctx, std::vector<odd_cl::cell>{{false, 5, {}}, {true, 5, {}}});
    clpp::algorithms{q}.for_each(cells, [](auto& one) {
        one.age = clpp::select(one.alive, 1, 2);
        one.alive = one.age > 1;
    });
    const std::vector<odd_cl::cell> changed = q.read(cells);
    CHECK((changed[0].age == 2 && changed[0].alive));
    CHECK((changed[1].age == 1 && !changed[1].alive));
}
