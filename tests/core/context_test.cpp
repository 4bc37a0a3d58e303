#include "support/eventually.hpp"
#include "support/fixture.hpp"

#include <algorithm>
#include <memory>

namespace {

bool can_partition(const clpp::device& dev, cl_device_partition_property scheme) {
    return std::ranges::count(dev.get_info<CL_DEVICE_PARTITION_PROPERTIES>(), scheme) != 0 &&
           dev.get_info<CL_DEVICE_MAX_COMPUTE_UNITS>() >= 2;
}

void check_runs_a_kernel(const clpp::context& ctx, const clpp::device& dev) {
    const clpp::queue q{ctx, dev};
    const clpp::kernel ids{
        clpp::program{ctx,
                      "kernel void ids(global int* v) { v[get_global_id(0)] = get_global_id(0); }"}
            .build(),
        "ids"};
    const clpp::buffer<int> out{ctx, 8};
    q.launch(ids, clpp::range{8}, out);
    CHECK(q.read(out) == test::iota<int>(8));
}

} // namespace

TEST_CASE_METHOD(test::on_device, "a context spans several devices") {
    const auto all = dev.get_info<CL_DEVICE_PLATFORM>().devices();
    SKIP_IF(all.size() < 2, "the platform has one device");
    const clpp::context both{all};
    CHECK(both.devices() == all);
    CHECK(clpp::context{{all[1], all[0]}}.devices().size() == 2);
    CHECK(clpp::queue{both}.get_info<CL_QUEUE_DEVICE>() == all[0]);
    check_runs_a_kernel(both, all[1]);
    CHECK_ERROR(clpp::argument_error, clpp::queue(clpp::context{all[0]}, all[1]),
                "not among the 1 of the context");
}

TEST_CASE_METHOD(test::on_device, "a context needs devices and whole properties") {
    CHECK_ERROR(clpp::argument_error, clpp::context{std::vector<clpp::device>{}},
                "at least one device");
    const std::array<cl_context_properties, 1> half_a_pair{CL_CONTEXT_INTEROP_USER_SYNC};
    CHECK_ERROR(clpp::argument_error, clpp::context(dev, half_a_pair), "pairs", "1 numbers");
}

TEST_CASE_METHOD(test::on_device, "the error callback hears from the driver") {
    std::string heard;
    const auto listen = [&](std::string_view message) {
        heard += message;
        throw std::runtime_error{"must not reach the driver"};
    };
    const clpp::context listening{dev, &listen};
    cl_int status = CL_SUCCESS;
    CHECK(clCreateBuffer(listening.get(), 0, 0, nullptr, &status) == nullptr);
    SKIP_IF(heard.empty(), "the driver does not report this error to the callback");
    CHECK(heard.size() > 10);
}

TEST_CASE_METHOD(test::on_device, "a context owns its error callback until it dies") {
    check_runs_a_kernel(clpp::context{dev, [](std::string_view /*message*/) {}}, dev);

    const auto token = std::make_shared<int>();
    const auto with_state = [&] {
        return clpp::context{dev, [token](std::string_view /*message*/) {}};
    };
    if (dev.opencl_version() < clpp::version{3, 0}) {
        CHECK_ERROR(clpp::unsupported_error, with_state(), "pass a pointer");
    } else {
        const clpp::context owner = with_state();
        CHECK(token.use_count() == 2);
    }
    CHECK(test::eventually([&] { return token.use_count() == 1; }));
}

TEST_CASE_METHOD(test::on_device, "a device splits equally") {
    if (!can_partition(dev, CL_DEVICE_PARTITION_EQUALLY)) {
        CHECK_THROWS_AS(dev.partition_equally(2), clpp::error);
        SKIP_IF(true, "the device does not split equally");
    }
    const cl_uint units = dev.get_info<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const auto halves = dev.partition_equally(units / 2);
    REQUIRE(halves.size() >= 2);
    CHECK(halves[1].get_info<CL_DEVICE_MAX_COMPUTE_UNITS>() == units / 2);
    CHECK(halves[1].get_info<CL_DEVICE_PARENT_DEVICE>() == dev);
    CHECK(halves[1].get_info<CL_DEVICE_REFERENCE_COUNT>() == 1);
    check_runs_a_kernel(clpp::context{halves}, halves[1]);
    CHECK_ERROR(clpp::argument_error, dev.partition_equally(units + 1), std::to_string(units + 1));
    CHECK_ERROR(clpp::argument_error, dev.partition_equally(0), "at least one");
}

TEST_CASE_METHOD(test::on_device, "a device splits by counts") {
    SKIP_IF(!can_partition(dev, CL_DEVICE_PARTITION_BY_COUNTS),
            "the device does not split by counts");
    const cl_uint units = dev.get_info<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const auto parts = dev.partition_by_counts({1, units - 1});
    REQUIRE(parts.size() == 2);
    CHECK(parts[0].get_info<CL_DEVICE_MAX_COMPUTE_UNITS>() == 1);
    CHECK(parts[1].get_info<CL_DEVICE_MAX_COMPUTE_UNITS>() == units - 1);
    check_runs_a_kernel(clpp::context{parts[0]}, parts[0]);
    CHECK_ERROR(clpp::argument_error, dev.partition_by_counts({units, 1}),
                std::to_string(units + 1));
}

TEST_CASE_METHOD(test::on_device, "a device splits by affinity") {
    if (!can_partition(dev, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN)) {
        CHECK_ERROR(clpp::unsupported_error, dev.partition_by_affinity(), "affinity");
        SKIP_IF(true, "the device does not split by affinity");
    }
    for (const clpp::device& part : dev.partition_by_affinity()) {
        CHECK(part.get_info<CL_DEVICE_PARENT_DEVICE>() == dev);
    }
}
