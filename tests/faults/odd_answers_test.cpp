#include "with_fake.hpp"

using fake::oddity;
using fake::on_fake_device;

TEST_CASE_METHOD(on_fake_device, "a value of fixed size is never probed", "[scalar-size-probe]") {
    driver.odd = oddity::scalar_probe_is_zero;
    driver.calls.clear();
    CHECK(dev.get_info<CL_DEVICE_MAX_COMPUTE_UNITS>() == 64);
    CHECK(driver.calls == std::vector<std::string>{"clGetDeviceInfo"});
    CHECK(q.get_info<CL_QUEUE_CONTEXT>() == ctx);
}

TEST_CASE_METHOD(on_fake_device, "a string is right however it ends and however its size changes",
                 "[trailing-nuls]") {
    for (const oddity odd : {oddity::strings_without_nul, oddity::strings_with_more_nuls,
                             oddity::first_probe_too_small, oddity::first_probe_too_large}) {
        driver.odd = odd;
        CHECK(dev.get_info<CL_DEVICE_NAME>() == "Discrete graphics");
    }
}

TEST_CASE_METHOD(on_fake_device, "an array is right however its size changes") {
    for (const oddity odd : {oddity::first_probe_too_small, oddity::first_probe_too_large}) {
        driver.odd = odd;
        CHECK(dev.get_info<CL_DEVICE_MAX_WORK_ITEM_SIZES>() ==
              std::vector<std::size_t>{256, 256, 64});
    }
}

TEST_CASE_METHOD(on_fake_device, "a huge size or count is refused and not allocated") {
    driver.odd = oddity::huge_sizes;
    CHECK_ERROR(clpp::error, dev.get_info<CL_DEVICE_NAME>(), std::to_string(SIZE_MAX / 2), "limit");
    CHECK_ERROR(clpp::error, clpp::devices(), "limit");
}

TEST_CASE_METHOD(on_fake_device, "a name that fills its field is whole") {
    const std::string name(64, 'x');
    driver.device_info[CL_DEVICE_EXTENSIONS_WITH_VERSION] =
        fake::bytes(cl_uint{(1U << 22U) | (2U << 12U) | 3U}) + name;
    CHECK(dev.get_info<CL_DEVICE_EXTENSIONS_WITH_VERSION>() ==
          std::vector{clpp::name_version{name, {1, 2, 3}}});
}

TEST_CASE_METHOD(on_fake_device, "try_get tells an unknown query from a failure") {
    driver.device_info[CL_DEVICE_PIPE_SUPPORT] = "";
    CHECK_FALSE(dev.try_get_info<CL_DEVICE_PIPE_SUPPORT>().has_value());
    CHECK_ERROR(clpp::unsupported_error, dev.get_info<CL_DEVICE_PIPE_SUPPORT>(),
                "CL_DEVICE_PIPE_SUPPORT (OpenCL 3.0)");
    driver.fail_call = 1;
    CHECK_ERROR(clpp::error, dev.try_get_info<CL_DEVICE_TYPE>(),
                "clGetDeviceInfo: CL_OUT_OF_HOST_MEMORY", "CL_DEVICE_TYPE");
}

TEST_CASE_METHOD(on_fake_device,
                 "a kernel that the driver cannot describe takes any type but not any count") {
    const clpp::kernel opaque{clpp::program{ctx, "any text"}.build(), "opaque"};
    q.launch(opaque, clpp::range{1}, 1.5);
    CHECK(calls_of("clEnqueueNDRangeKernel") == 1);
    CHECK_ERROR(clpp::argument_error, q.launch(opaque, clpp::range{1}, 1, 2),
                "takes 1 arguments, but got 2");
}

TEST_CASE_METHOD(on_fake_device,
                 "plain commands create no event and a blocking write waits for its own") {
    const clpp::buffer<float> b{ctx, 4};
    const clpp::kernel scale = compile("any text");
    q.fill(b, 1.0F);
    q.launch(scale, clpp::range{4}, b, 2.0F);
    CHECK(calls_of("clReleaseEvent") == 0);
    q.write(b, std::vector<float>(4));
    CHECK(calls_of("clWaitForEvents") == 1);
}
