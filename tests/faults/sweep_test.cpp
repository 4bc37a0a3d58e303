#include "sweep.hpp"

#include <array>
#include <memory>

using fake::with_fake;

TEST_CASE_METHOD(with_fake, "sweep of discovery and queries") {
    SWEEP(clpp::devices());
    SWEEP(s.dev.has_extension("cl_khr_fp64"));
    SWEEP(s.dev.try_get_info<CL_DEVICE_NAME>());
    SWEEP(s.dev.get_info_as<std::vector<cl_uint>>(CL_DEVICE_MAX_WORK_ITEM_SIZES));
    SWEEP(s.q.get_info<CL_QUEUE_CONTEXT>().devices());
    SWEEP(s.prog.get_info<CL_PROGRAM_BINARIES>());
    SWEEP(s.prog.get_build_info<CL_PROGRAM_BUILD_LOG>(s.dev));
    SWEEP(s.scale.get_arg_info<CL_KERNEL_ARG_NAME>(0));
    SWEEP(s.scale.get_work_group_info<CL_KERNEL_WORK_GROUP_SIZE>(s.dev));
    SWEEP_ABSORBING(clpp::default_device());
    SWEEP_ABSORBING(clpp::device_with({.doubles = true, .extensions = {"cl_khr_fp64"}}));
    offer("cl_amd_device_attribute_query", {});
    driver.device_info[0x4039] = fake::bytes(std::array<std::size_t, 2>{3, 2});
    SWEEP(s.dev.free_memory());
}

TEST_CASE_METHOD(with_fake, "sweep of devices contexts and queues") {
    SWEEP(s.dev.partition_equally(2));
    SWEEP(s.dev.partition_by_counts({1, 2}));
    SWEEP(clpp::context{s.dev.partition_by_affinity()}.devices());
    SWEEP(clpp::context{s.dev, [](std::string_view) {}});
    SWEEP(clpp::context{s.dev, [state = std::make_shared<int>()](std::string_view) {}});
    SWEEP(clpp::context{s.dev}.on_destroy([state = std::make_shared<int>()] {}));
    SWEEP(clpp::queue{s.ctx}.finish());
    SWEEP(clpp::queue{s.q}.flush());
    SWEEP(s.q = clpp::queue{s.ctx, s.dev, CL_QUEUE_PROFILING_ENABLE});
}

TEST_CASE_METHOD(with_fake, "sweep of buffers") {
    SWEEP(clpp::buffer<float>{s.ctx, 1 << 20});
    SWEEP(clpp::make_buffer(s.ctx, s.host).on_destroy([state = std::make_shared<int>()] {}));
    SWEEP(clpp::use_host_memory(s.ctx, s.host));
    SWEEP(clpp::buffer<int>::retain(s.floats.get()));
    SWEEP(s.floats.slice(2, 8).slice(2, 2));
    SWEEP(clpp::buffer<const cl_float2>{s.floats.as<cl_float2>()});
}

TEST_CASE_METHOD(with_fake, "sweep of commands that make memory or move one element") {
    SWEEP(s.q.filled(4, 1.0F));
    SWEEP_ABSORBING(s.q.async().resized(s.floats, 100).get());
    SWEEP_ABSORBING(s.q.async().read_at(s.floats, 1).get());
    SWEEP(s.q.write_at(s.floats, 1, 1.0F));
    SWEEP_ABSORBING(s.q.async().write_at(s.floats, 1, 1.0F).wait());
    SWEEP_ABSORBING(s.q.async().read(s.floats).then([](const std::vector<float>&) {}).wait());
    SWEEP(s.q.fill(clpp::as_grid(s.floats, 4, 4).part({1, 1}, {2, 2}), 1.0F));
}

TEST_CASE_METHOD(with_fake, "sweep of blocking commands") {
    SWEEP(s.q.read(s.floats));
    SWEEP(s.q.read(s.floats, s.host));
    SWEEP(s.q.write(s.floats, s.host));
    SWEEP(s.q.fill(s.floats.part(1, 3), 1.0F));
    SWEEP(s.q.fill(s.floats.slice(0, 15).as<std::array<float, 3>>(), {1, 2, 3}));
    SWEEP(s.q.copy(s.floats.part(0, 4), s.floats.part(4, 4)));
    SWEEP(s.q.map(s.floats).unmap());
    SWEEP_ABSORBING(s.q.map(s.floats).size());
    SWEEP(s.q.barrier());
}

TEST_CASE_METHOD(with_fake, "sweep of kernels") {
    SWEEP(clpp::kernel{s.prog, "scale"});
    SWEEP(clpp::kernel::retain(s.scale.get()));
    SWEEP(s.q.launch(s.scale, clpp::at_least(16), s.floats, 2.0F));
    SWEEP(s.q.launch(s.opaque, clpp::range{4, 4}.local(2, 2), clpp::local<int>{4}));
    SWEEP(s.opaque.set_arg(0, clpp::buffer<int>{s.ctx, 1}), s.q.launch(s.opaque, clpp::range{1}));
    SWEEP(s.scale.set_args(clpp::buffer<float>{s.ctx, 1}, 2.0F));
    SWEEP(s.q.launch(clpp::typed_kernel<clpp::global<float>, float>{s.scale}, clpp::range{1},
                     s.floats, 2.0F));
}

namespace {

/// After a fault, the event fails as it dies.
void open_after_a_command(const fake::stage& s) {
    const clpp::user_event start{s.ctx};
    static_cast<void>(s.q.after(start).marker());
    start.complete();
}

} // namespace

TEST_CASE_METHOD(with_fake, "sweep of events and transfers") {
    SWEEP(s.q.async().fill(s.floats, 1.0F).duration());
    SWEEP_ABSORBING(s.q.async().write(s.floats, s.host).wait());
    SWEEP_ABSORBING(s.q.async().read(s.floats).get());
    SWEEP_ABSORBING(s.q.async().map(s.floats).get());
    SWEEP_ABSORBING(s.q.after(s.q.async().write(s.floats, s.host), s.q.async().marker())
                        .read(s.floats, s.host));
    SWEEP(clpp::queue{s.ctx}
              .after(s.q.async().barrier())
              .launch(s.scale, clpp::range{0}, s.floats, 2.0F));
    SWEEP_ABSORBING(clpp::wait_all(s.q.async().marker(), s.q.async().read(s.floats)));
    SWEEP(clpp::user_event{s.ctx}.complete());
    SWEEP_ABSORBING(open_after_a_command(s));
    SWEEP_ABSORBING(s.q.async().marker().then([state = std::make_shared<int>()] {}).wait());
}
