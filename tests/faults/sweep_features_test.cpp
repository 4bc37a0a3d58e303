#include "sweep.hpp"

#include <clpp/command_buffer.hpp>
#include <clpp/extension.hpp>
#include <clpp/svm_allocator.hpp>
#include <clpp/usm.hpp>

#include <array>

using fake::with_fake;

namespace {

constexpr cl_image_format red{CL_R, CL_FLOAT};
using picture = clpp::image2d<float>;

picture square_image(const fake::stage& s) { return {s.ctx, red, {4, 4}}; }

void use_on_two_queues(const fake::stage& s) {
    const clpp::svm<float> values{s.ctx, 4};
    const clpp::svm<int> reached{s.ctx, 4};
    s.q.fill(values, 1.0F);
    clpp::queue{s.ctx}.launch(s.scale, clpp::range{4}, clpp::linked(values, reached), 2.0F);
}

clpp::command_buffer three_steps(const fake::stage& s) {
    return {s.q, [&](clpp::recorder& record) {
                record.fill(s.floats, 1.0F);
                record.launch(s.scale, clpp::range{16}, s.floats, 2.0F);
                record.copy(s.floats.part(0, 4), s.floats.part(4, 4));
            }};
}

} // namespace

TEST_CASE_METHOD(with_fake, "sweep of images and samplers") {
    SWEEP(picture(s.ctx, red, {4, 4}, s.host).get_image_info<CL_IMAGE_FORMAT>());
    SWEEP(clpp::image1d_buffer<float>{s.floats, red});
    SWEEP(picture::retain(square_image(s).get()));
    SWEEP(picture{s.ctx, red, clpp::as_grid(s.host, 4, 4).part({1, 1}, {2, 2})});
    SWEEP(s.q.clone(square_image(s)));
    SWEEP(clpp::image_formats(s.ctx, CL_MEM_OBJECT_IMAGE2D));
    SWEEP(s.q.read(square_image(s).part({1, 1}, {2, 2})));
    SWEEP(s.q.write(square_image(s), s.host));
    SWEEP_ABSORBING(s.q.async().read(square_image(s), s.host).wait());
    SWEEP(s.q.fill(square_image(s), cl_float4{}));
    SWEEP(s.q.copy(square_image(s), square_image(s)));
    SWEEP(s.q.copy(square_image(s), s.floats), s.q.copy(s.floats, square_image(s)));
    SWEEP(s.q.map(square_image(s)).unmap());
    SWEEP(s.q.launch(s.opaque, clpp::range{1}, square_image(s)));
    SWEEP(s.q.launch(s.opaque, clpp::range{1}, clpp::sampler{s.ctx}));
}

TEST_CASE_METHOD(with_fake, "sweep of rectangles and migration") {
    SWEEP(s.q.read(clpp::as_grid(s.floats, 4, 4).part({1, 1}, {2, 2})));
    SWEEP(s.q.write(clpp::as_grid(s.floats, 4, 4), s.host));
    SWEEP_ABSORBING(s.q.async().write(clpp::as_grid(s.floats, 4, 4), s.host).wait());
    SWEEP(s.q.copy(clpp::as_grid(s.floats, 4, 4),
                   clpp::as_grid(clpp::buffer<float>{s.ctx, 16}, 4, 4)));
    SWEEP(s.q.migrate(s.floats));
}

TEST_CASE_METHOD(with_fake, "sweep of the features of OpenCL 2 and 3") {
    SWEEP(s.q.launch(s.opaque, clpp::range{1}, clpp::pipe<int>{s.ctx, 4}));
    SWEEP(clpp::device_queue{s.ctx, s.dev}.make_default());
    SWEEP(clpp::queue(s.ctx, s.dev, 0, {0x1096, 1}));
    SWEEP(clpp::sampler(s.ctx, {}, {0x1156, 0}));
    SWEEP(clpp::make_buffer<int>(s.ctx, 4, CL_MEM_READ_WRITE, {0x40D7, 1}));
    SWEEP(s.dev.clocks().host + s.dev.host_time());
    SWEEP(s.scale.get_sub_group_info<CL_KERNEL_MAX_NUM_SUB_GROUPS>(s.dev));
    SWEEP(s.scale.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, true), s.scale.clone());
    SWEEP(clpp::extension{s.dev, "cl_khr_fp64"});
}

TEST_CASE_METHOD(with_fake, "sweep of shared memory") {
    // That is all that a NULL from clSVMAlloc can mean.
    driver.fail_with = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    using shared = clpp::svm<float>;
    SWEEP_ABSORBING(s.q.write(shared{s.ctx, 16}, s.host));
    SWEEP_ABSORBING(shared{s.ctx, 16, CL_MEM_READ_ONLY, std::align_val_t{128}});
    SWEEP_ABSORBING(use_on_two_queues(s));
    SWEEP(s.q.launch(s.opaque, clpp::range{1}, clpp::svm_pointer{s.ctx, s.host.data()}));
    SWEEP_ABSORBING(
        s.q.read(clpp::as_buffer(std::vector({1, 2}, clpp::svm_allocator<int>{s.ctx}))));
}

TEST_CASE_METHOD(with_fake, "sweep of unified memory") {
    driver.fail_with = CL_INVALID_OPERATION; // All that a function that is not found can mean.
    offer("cl_intel_unified_shared_memory", {1, 1, 0});
    for (const cl_uint capabilities_of_kind : {0x4190U, 0x4191U, 0x4192U}) {
        driver.device_info[capabilities_of_kind] = fake::bytes(cl_bitfield{1});
    }
    using shared = clpp::usm<float>;
    using on_host = clpp::usm<float, clpp::usm_kind::host>;
    using on_device = clpp::usm<float, clpp::usm_kind::device>;
    SWEEP(s.q.write(shared{s.ctx, s.dev, 16}, s.host));
    SWEEP(s.q.read(on_device{s.ctx, s.dev, 16}));
    SWEEP_ABSORBING(s.q.async().read(shared{s.ctx, s.dev, 16}, s.host).wait());
    SWEEP(s.q.fill(on_host{s.ctx, s.dev, 16}, 1.0F));
    SWEEP(s.q.copy(on_host{s.ctx, s.dev, 16}, on_device{s.ctx, s.dev, 16}));
    SWEEP(s.q.migrate(shared{s.ctx, s.dev, 16}));
    SWEEP(s.q.launch(s.scale, clpp::range{16}, shared{s.ctx, s.dev, 16}, 2.0F));
}

TEST_CASE_METHOD(with_fake, "sweep of command buffers that clpp replays") {
    SWEEP(s.q.replay(three_steps(s)));
}

TEST_CASE_METHOD(with_fake, "sweep of command buffers that the driver replays") {
    driver.fail_with = CL_INVALID_OPERATION;
    offer("cl_khr_command_buffer", {1, 0, 0});
    constexpr cl_uint required_queue_properties = 0x12AA;
    driver.device_info[required_queue_properties] = fake::bytes(cl_bitfield{0});
    CHECK(three_steps(fake::stage{}).is_native());
    SWEEP_ABSORBING(s.q.replay(three_steps(s))); // clpp replays what the driver will not record.
}
