// The options, and what a report does about faults.
#include "shell.hpp"

#include <clpp/platform.hpp>
#include <clpp/reflection.hpp>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace {
using texts = std::vector<std::string>;
} // namespace

TEST_CASE_METHOD(test::installed_drivers, "the report names every device and has every section") {
    const test::outcome report = clpp_info();
    CHECK(report.status == 0);
    CHECK(report.values("Number of platforms") == texts{std::to_string(clpp::platforms().size())});
    for (const clpp::device& dev : clpp::devices()) {
        CHECK_SAYS(report, dev.get_info<CL_DEVICE_NAME>());
    }
    const texts multiples = report.values("Preferred work group size multiple (kernel)");
    REQUIRE_FALSE(multiples.empty());
    CHECK(std::stoul(multiples[0]) > 0);
    CHECK_SAYS(report, "\nNULL platform behavior\n");
}

TEST_CASE_METHOD(test::no_drivers, "no OpenCL is no error") {
    const test::outcome report = clpp_info();
    CHECK(report.status == 0);
    CHECK(report.values("Number of platforms") == texts{"0"});
    CHECK(clpp_info("--raw --null-platform").values("#PLATFORMS") == texts{"0"});
    CHECK(clpp_info("-l").out.empty());
}

TEST_CASE_METHOD(test::mock_driver, "a mistake on the command line is named") {
    const auto check_refusal = [&](const char* arguments, int status, const char* phrase) {
        const test::outcome result = clpp_info(arguments);
        INFO(arguments << ": " << result.err);
        CHECK(result.status == status);
        CHECK(result.out.empty());
        CHECK(result.err.find(phrase) != std::string::npos);
    };
    check_refusal("--colour", 2, "unknown option '--colour'");
    check_refusal("--prop", 2, "--prop needs a value");
    check_refusal("--prop a.b", 2, "'a.b'");
    check_refusal("-l --prop name", 2, "cannot go with");
    check_refusal("-d", 2, "-d needs a value");
    for (const char* arguments :
         {"-d 0", "-d 0:", "-d -1:0", "-d0:0x", "-d 0:99999999999999999999"}) {
        check_refusal(arguments, 2, "is not P:D");
    }
    check_refusal("-d 1:0", 1, "no device 1:0; the number of platforms is 1");
    check_refusal("--json --device 0:2", 1, "no device 0:2; the number of devices of Mock is 2");
    check_refusal("-l >/dev/full", 1, "cannot write");
}

TEST_CASE_METHOD(test::no_drivers, "help and version need no driver") {
    for (const char* flag : {"-h", "'-?'", "--help"}) {
        CHECK_SAYS(clpp_info(flag), "--always-all-props");
    }
    CHECK(clpp_info("-v").out.starts_with("clpp-info version "));
    CHECK(clpp_info("--version").out == clpp_info("-v").out);
}

TEST_CASE_METHOD(test::mock_driver, "options narrow the report") {
    CHECK(clpp_info("--list").out ==
          "Platform #0: Mock\n +-- Device #0: Mock\n `-- Device #1: Mock\n");
    CHECK(clpp_info("-l --raw -d0:1").out == "0: Mock\n0.1: Mock\n");
    CHECK(clpp_info("--prop image2d-max-w -d 0:1").out ==
          "[MOCK/1]    CL_DEVICE_IMAGE2D_MAX_WIDTH                     4113\n");
}

TEST_CASE_METHOD(test::mock_driver, "options widen the report") {
    CHECK(clpp_info("--raw").values("#OFFDEVICES").empty());
    const test::outcome offline = clpp_info("--raw --offline");
    CHECK(offline.values("#OFFDEVICES") == texts{"3"});
    CHECK(offline.values("CL_DEVICE_NAME").size() == 5);
    CHECK(offline.values("CL_DEVICE_VENDOR").size() == 2);
    CHECK_SAYS(clpp_info("-l --null-platform"), "Platform #1: ");
}

TEST_CASE_METHOD(test::mock_driver, "a program named raw prints raw output") {
    std::filesystem::create_symlink(CLPP_INFO, folder / "info-raw");
    const std::string program = test::shell_word((folder / "info-raw").string());
    CHECK_SAYS(run(program), "#PLATFORMS");
    CHECK_SAYS(run(program + " --human"), "Number of platforms");
}

TEST_CASE_METHOD(test::mock_driver, "unexpected properties show only on request") {
    set("MOCK_VERSION", "1.2");
    set("MOCK_REFUSE", "CL_DEVICE_PIPE_SUPPORT");
    const auto shown = [&](const std::string& flag, const char* key) {
        return clpp_info("--raw -d 0:0 " + flag).values(key);
    };
    CHECK(shown("", "CL_DEVICE_MAX_PIPE_ARGS").empty());
    CHECK(shown("--all-props", "CL_DEVICE_MAX_PIPE_ARGS") == texts{"4181"});
    CHECK(shown("-a", "CL_DEVICE_PIPE_SUPPORT").empty());
    CHECK(shown("-A", "CL_DEVICE_PIPE_SUPPORT") ==
          texts{"<get CL_DEVICE_PIPE_SUPPORT : error -30>"});
}

TEST_CASE_METHOD(test::mock_driver, "all properties means every query of the table") {
    const test::outcome report = clpp_info("--raw --always-all-props");
    const auto check_family = [&](std::span<const clpp::query_row> table) {
        std::set<cl_uint> shown;
        for (const clpp::query_row& row : table) {
            if (report.says(std::string{" "}.append(row.name) + "  ")) {
                shown.insert(row.value);
            }
        }
        for (const clpp::query_row& row : table) {
            INFO(row.name);
            CHECK(shown.contains(row.value));
        }
    };
    check_family(clpp::query_table<clpp::platform_info>);
    check_family(clpp::query_table<clpp::device_info>);
}

TEST_CASE_METHOD(test::mock_driver, "a failure shows in its own line and the rest goes on") {
    set("MOCK_REFUSE", "CL_DEVICE_VENDOR");
    set("MOCK_FAULT", "build");
    const test::outcome report = clpp_info("-d 0:0");
    CHECK(report.status == 0);
    CHECK(report.values("Device Vendor") == texts{"<get CL_DEVICE_VENDOR : error -30>"});
    CHECK(report.values("Preferred work group size multiple (kernel)") ==
          texts{"<build program : error -11>"});
    CHECK(report.err.find("the mock has no compiler") != std::string::npos);
    CHECK(report.values("Device Extensions").size() == 1);
}

TEST_CASE_METHOD(test::mock_driver, "a platform that cannot list its devices says so") {
    set("MOCK_FAULT", "device_list");
    const test::outcome report = clpp_info();
    CHECK(report.status == 0);
    CHECK(report.values("Number of devices") == texts{"<get devices : error -5>"});
    CHECK_SAYS(report, "NULL platform behavior");
}

TEST_CASE_METHOD(test::mock_driver, "a loader older than a platform gets a note") {
    set("MOCK_VERSION", "1.2");
    CHECK_FALSE(clpp_info().says("NOTE:"));
    set("MOCK_VERSION", "3.1");
    SKIP_IF(clpp_info("--doctor").says("has the functions of OpenCL 3.1"),
            "the loader is as new as any platform");
    CHECK_SAYS(clpp_info(), "but some installed platforms support OpenCL 3.1.");
}
