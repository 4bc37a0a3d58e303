#include "support/environment.hpp"
#include "support/fixture.hpp"

#include <algorithm>
#include <cctype>

TEST_CASE("devices are those of all platforms in order") {
    std::vector<clpp::device> expected;
    for (const clpp::platform& platform : clpp::platforms()) {
        for (const clpp::device& dev : platform.devices()) {
            CHECK(dev.get_info<CL_DEVICE_PLATFORM>() == platform);
            expected.push_back(dev);
        }
    }
    REQUIRE_FALSE(expected.empty());
    CHECK(clpp::devices() == expected);
}

TEST_CASE("a type that no device has gives an empty list", "[missing-devices]") {
    for (const cl_device_type type :
         {cl_device_type{CL_DEVICE_TYPE_CPU}, cl_device_type{CL_DEVICE_TYPE_GPU},
          cl_device_type{CL_DEVICE_TYPE_ACCELERATOR}}) {
        const auto expected = std::ranges::count_if(clpp::devices(), [&](const clpp::device& dev) {
            return (dev.get_info<CL_DEVICE_TYPE>() & type) != 0;
        });
        CHECK(std::ssize(clpp::devices(type)) == expected);
    }
}

TEST_CASE("a device is selected by its position") {
    const auto platforms = clpp::platforms();
    for (std::size_t p = 0; p < platforms.size(); ++p) {
        const auto devices = platforms[p].devices();
        for (std::size_t d = 0; d < devices.size(); ++d) {
            const std::string position = std::to_string(p) + ':' + std::to_string(d);
            CHECK(clpp::select_device(position) == devices[d]);
            const test::scoped_variable choice{"CLPP_DEVICE", position};
            CHECK(clpp::default_device() == devices[d]);
        }
    }
}

TEST_CASE_METHOD(test::on_device,
                 "a device is selected by type or by part of its name in any case") {
    const bool is_gpu = (dev.get_info<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    CHECK((clpp::select_device(is_gpu ? "GPU" : "Cpu").get_info<CL_DEVICE_TYPE>() &
           dev.get_info<CL_DEVICE_TYPE>()) != 0);

    const std::string name = dev.get_info<CL_DEVICE_NAME>();
    std::string part = name.substr(1);
    std::ranges::transform(part, part.begin(),
                           [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    CHECK(clpp::select_device(part).get_info<CL_DEVICE_NAME>() == name);
}

TEST_CASE_METHOD(test::on_device, "a device is selected by its UUID") {
    SKIP_IF(!dev.has_extension("cl_khr_device_uuid"), "the device has no UUID");
    const auto uuid = dev.get_info<clpp::device_info::uuid>();
    std::string text;
    for (const cl_uchar byte : uuid) {
        text += {"0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]};
    }
    CHECK(clpp::select_device(text).get_info<clpp::device_info::uuid>() == uuid);
    CHECK(clpp::select_device(text.insert(8, "-")).get_info<clpp::device_info::uuid>() == uuid);
}

TEST_CASE("a mistyped device lists the real ones", "[mistyped-device]") {
    const std::string name = clpp::default_device().get_info<CL_DEVICE_NAME>();
    CHECK_ERROR(clpp::error, clpp::select_device("99:0"), "\"99:0\"", name);
    CHECK_ERROR(clpp::argument_error, clpp::select_device(""), "empty");

    const test::scoped_variable choice{"CLPP_DEVICE", "Gefroce"};
    CHECK(test::check_error(clpp::default_device, {"CLPP_DEVICE=\"Gefroce\"", name}) ==
          CL_DEVICE_NOT_FOUND);
}

TEST_CASE("the default device is a GPU if there is one") {
    const test::scoped_variable unset{"CLPP_DEVICE", ""};
    const bool is_gpu =
        (clpp::default_device().get_info<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    CHECK(is_gpu == !clpp::devices(CL_DEVICE_TYPE_GPU).empty());
}
