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
