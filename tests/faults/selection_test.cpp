#include "with_fake.hpp"

using fake::with_fake;

namespace {
std::string selected(std::string_view text) {
    return clpp::select_device(text).get_info<CL_DEVICE_NAME>();
}
} // namespace

TEST_CASE_METHOD(with_fake, "the default device skips a platform without devices",
                 "[missing-devices]") {
    REQUIRE(clpp::platforms().size() == 3);
    CHECK(std::ranges::count_if(clpp::platforms(),
                                [](const auto& p) { return p.devices().empty(); }) == 1);
    CHECK(clpp::devices().size() == 5);
    CHECK(clpp::default_device().get_info<CL_DEVICE_NAME>() == "Discrete graphics");
}

TEST_CASE_METHOD(with_fake, "of several matches the best kind wins") {
    CHECK(selected("gpu") == "Discrete graphics");
    CHECK(selected("RAT") == "Integrated graphics");
    CHECK(selected("c") == "Discrete graphics");
    CHECK(selected("accelerator") == "Accelerator card");
    CHECK(selected("other") == "Other CPU");
}

TEST_CASE_METHOD(with_fake, "a device that is not available is listed but not selected") {
    driver.device_info[CL_DEVICE_AVAILABLE] = fake::bytes(cl_bool{CL_FALSE});
    CHECK_ERROR(clpp::error, clpp::default_device(), "no device can be used", "Main CPU",
                "(not available)");
}

TEST_CASE_METHOD(with_fake, "objects of two platforms do not mix") {
    const test::on_device main;
    const clpp::device other = clpp::select_device("other");
    const clpp::context other_ctx{other};
    const clpp::queue other_q{other_ctx};
    const clpp::buffer<float> b{main.ctx, 1};
    using clpp::argument_error;
    CHECK_ERROR(argument_error, clpp::context({main.dev, other}), "Discrete graphics", "Other CPU",
                "different platforms");
    CHECK_ERROR(argument_error, clpp::queue(main.ctx, other), "Other CPU");
    CHECK_ERROR(argument_error, other_q.fill(b, 0.0F), "another context");
    CHECK_ERROR(argument_error, other_q.launch(main.compile("any text"), clpp::range{1}, b, 1.0F),
                "another context");
    CHECK(calls_of("clEnqueueNDRangeKernel") + calls_of("clEnqueueFillBuffer") == 0);
}

TEST_CASE_METHOD(with_fake, "a platform's name selects only where no device's does") {
    CHECK(selected("main") == "Main CPU");
    CHECK(selected("CLPP") == "Discrete graphics"); // The vendor.
    CHECK_ERROR(clpp::error, selected("empty"), "no device matches");
}

TEST_CASE_METHOD(with_fake, "of the devices that meet the needs the best wins") {
    const auto found = [](const clpp::device_needs& needs) {
        return clpp::device_with(needs).get_info<CL_DEVICE_NAME>();
    };
    CHECK(found({.doubles = true, .extensions = {"cl_khr_fp64"}, .memory = 1U << 28U}) ==
          "Discrete graphics");
    CHECK(found({.type = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_ACCELERATOR}) == "Accelerator card");
    CHECK(found({.platform = "OTHER"}) == "Other CPU");

    setenv("CLPP_DEVICE", "cpu", 1);
    CHECK(found({}) == "Main CPU");
    CHECK_ERROR(clpp::error, found({.type = CL_DEVICE_TYPE_GPU}),
                "CLPP_DEVICE=\"cpu\" with these needs");
    unsetenv("CLPP_DEVICE");
}

TEST_CASE_METHOD(with_fake, "if no device meets the needs the error says what each lacks") {
    driver.device_info[CL_DEVICE_EXTENSIONS] = std::string(1, '\0');
    CHECK_ERROR(
        clpp::error,
        clpp::device_with({.type = CL_DEVICE_TYPE_GPU,
                           .platform = "main",
                           .doubles = true,
                           .extensions = {"cl_khr_fp16"},
                           .memory = 300'000'000}),
        "graphics    lacks double, cl_khr_fp16, 300000000 bytes of memory (it has 268435456)",
        "Other CPU    lacks the type, the platform \"main\" (it is of \"Other\"), double");
}

TEST_CASE_METHOD(with_fake, "features of OpenCL C are listed or follow from an older version") {
    const auto with = [](const char* name) { return clpp::device_with({.features = {name}}); };
    driver.device_info[CL_DEVICE_OPENCL_C_FEATURES] =
        fake::bytes(cl_name_version{0, "__opencl_c_images"});
    CHECK(with("__opencl_c_images"));
    CHECK_ERROR(clpp::error, with("__opencl_c_pipes"), "lacks __opencl_c_pipes");
    driver.version = "OpenCL 2.0 fake";
    CHECK(with("__opencl_c_pipes"));
    driver.version = "OpenCL 1.2 fake";
    CHECK(with("__opencl_c_fp64"));
    CHECK_ERROR(clpp::error, with("__opencl_c_pipes"), "lacks __opencl_c_pipes");
}

TEST_CASE_METHOD(with_fake, "free memory is known where a vendor tells it") {
    driver.device_info[0x4039] = fake::bytes(std::array<std::size_t, 2>{3, 2});
    CHECK_FALSE(clpp::default_device().free_memory());
    offer("cl_amd_device_attribute_query", {});
    CHECK(clpp::default_device().free_memory() == 3072U);
}

TEST_CASE_METHOD(fake::on_fake_device, "a vendor's flag is no misplaced size on its own devices") {
    constexpr cl_mem_flags force_host_memory = 1U << 20U;
    CHECK_ERROR(clpp::argument_error, clpp::buffer<float>(ctx, std::size_t{1}, force_host_memory),
                "size goes before");
    offer("cl_intel_mem_force_host_memory", {});
    CHECK(clpp::buffer<float>(ctx, std::size_t{1}, force_host_memory).size() == 1);
}
