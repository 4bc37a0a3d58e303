#include "with_fake.hpp"

#include <clpp/command_buffer.hpp>
#include <clpp/extension.hpp>
#include <clpp/pool.hpp>
#include <clpp/usm.hpp>

using fake::on_fake_device;

namespace {

void check_refused_without_a_call(const on_fake_device& on) {
    const clpp::kernel scale{clpp::program{on.ctx, "any text"}.build(), "scale"};
    on.driver.calls.clear();
    CHECK_ERROR(clpp::unsupported_error, clpp::svm<int>(on.ctx, 4), "shared virtual memory");
    CHECK_ERROR(clpp::unsupported_error, clpp::pipe<int>(on.ctx, 4), "pipes");
    CHECK_ERROR(clpp::unsupported_error, clpp::device_queue(on.ctx, on.dev), "device-side");
    CHECK_ERROR(clpp::unsupported_error, clpp::usm<int>(on.ctx, on.dev, 4), "unified");
    CHECK_ERROR(clpp::unsupported_error,
                scale.get_sub_group_info<clpp::kernel_sub_group_info::max_num_sub_groups>(on.dev),
                "sub-groups");
    CHECK_ERROR(clpp::unsupported_error,
                clpp::image2d<cl_uchar4>(on.ctx, {CL_RGBA, CL_UNORM_INT8}, {2, 2}), "images");
    CHECK_ERROR(clpp::unsupported_error, clpp::sampler{on.ctx}, "images");
    for (const std::string& call : on.driver.calls) {
        CAPTURE(call);
        CHECK(((call.ends_with("Info") && call != "clGetKernelSubGroupInfo") ||
               call.starts_with("clRetain") || call.starts_with("clRelease")));
    }
}

} // namespace

TEST_CASE_METHOD(on_fake_device, "a 1.2 device is only asked questions about newer features",
                 "[unsupported-feature]") {
    driver.version = "OpenCL 1.2 fake";
    driver.device_info[CL_DEVICE_IMAGE_SUPPORT] = fake::bytes(cl_bool{CL_FALSE});
    check_refused_without_a_call(*this);
}

TEST_CASE_METHOD(on_fake_device, "a 3.0 device is only asked questions about features it lacks",
                 "[unsupported-feature]") {
    for (const cl_uint query : std::initializer_list<cl_uint>{
             CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_PIPE_SUPPORT, CL_DEVICE_MAX_ON_DEVICE_QUEUES,
             CL_DEVICE_MAX_NUM_SUB_GROUPS}) {
        driver.device_info[query] = fake::bytes(cl_uint{0});
    }
    driver.device_info[CL_DEVICE_SVM_CAPABILITIES] = fake::bytes(cl_bitfield{0});
    check_refused_without_a_call(*this);
}

TEST_CASE_METHOD(on_fake_device, "a revision of command buffers that is unknown is never called",
                 "[extension-per-platform]") {
    offer("cl_khr_command_buffer", {2, 0, 0});
    CHECK(clpp::extension{dev, "cl_khr_command_buffer"}.revision() == clpp::version{2, 0, 0});
    const clpp::buffer<int> values{ctx, 4};
    const clpp::command_buffer steps{q, [&](auto& commands) { commands.fill(values, 1); }};
    CHECK_FALSE(steps.is_native());
    q.replay(steps);
    CHECK(calls_of("clEnqueueFillBuffer") == 1);
}

TEST_CASE_METHOD(on_fake_device, "a recorded launch has each of its kernel's settings once") {
    const clpp::kernel scale{clpp::program{ctx, "any text"}.build(), "scale"};
    scale.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, true);
    scale.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, false);
    const clpp::buffer<float> values{ctx, 4};
    driver.calls.clear();
    const clpp::command_buffer steps{
        q, [&](auto& commands) { commands.launch(scale, clpp::range{4}, values, 2.0F); }};
    CHECK(calls_of("clSetKernelExecInfo") == 1);
}

TEST_CASE_METHOD(on_fake_device, "shared memory is freed at once only if no queue has used it",
                 "[free-after-last-use]") {
    const clpp::kernel scale{clpp::program{ctx, "any text"}.build(), "scale"};
    static_cast<void>(clpp::svm<float>{ctx, 4});
    CHECK(calls_of("clSVMFree") == 1);

    const clpp::queue other{ctx};
    {
        const clpp::svm<float> values{ctx, 4};
        scale.set_arg(0, values);
        scale.set_arg(1, 2.0F);
        q.launch(scale, clpp::range{4});
        other.launch(scale, clpp::range{4}, clpp::linked(values, clpp::svm<int>{ctx, 4}), 2.0F);
    }
    CHECK(calls_of("clSVMFree") == 1);
    fake::load().finish_all();
    CHECK(calls_of("clSVMFree") == 3);
    CHECK(calls_of("clEnqueueMarkerWithWaitList") == 3); // On both queues, and on the second.
    CHECK(calls_of("clFinish") + calls_of("clWaitForEvents") == 0);
}

TEST_CASE_METHOD(on_fake_device, "the commands of an image count for the memory under it") {
    using image = clpp::image1d_buffer<float>;
    constexpr cl_image_format format{CL_R, CL_FLOAT};
    const clpp::buffer_pool pool{q};
    const clpp::queue other{ctx};
    other.fill(image{pool.allocate<float>(4), format}, cl_float4{});
    static_cast<void>(pool.allocate<float>(4));
    CHECK(pool.stats().hits == 0);
}

TEST_CASE_METHOD(on_fake_device, "a callback never waits in the driver") {
    const clpp::event done = q.async().marker();
    done.then([&] { clpp::transfer{done}.wait(); });
    driver.calls.clear();
    q.finish();
    CHECK(calls_of("clSetUserEventStatus") == 1);
    CHECK(calls_of("clWaitForEvents") == 0);
}

TEST_CASE_METHOD(on_fake_device, "a device of OpenCL 2 has its features without the queries of 3") {
    driver.version = "OpenCL 2.1 fake";
    driver.device_info = {{CL_DEVICE_PIPE_SUPPORT, ""},
                          {CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, ""}};
    CHECK(clpp::pipe<int>{ctx, 3}.get_pipe_info<CL_PIPE_MAX_PACKETS>() == 3);
    clpp::device_queue{ctx, dev}.make_default();
    CHECK(calls_of("clSetDefaultDeviceCommandQueue") == 1);
    CHECK_ERROR(clpp::unsupported_error, ctx.on_destroy([] {}), "OpenCL 2.1");
}
