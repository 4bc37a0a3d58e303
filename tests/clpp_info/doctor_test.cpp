// --doctor on sound and broken installations.
#include "shell.hpp"

#include <clpp/selection.hpp>

#include <filesystem>
#include <string>

TEST_CASE_METHOD(test::installed_drivers, "the doctor runs a kernel on the default device") {
    const test::outcome result = clpp_info("--doctor");
    CHECK(result.status == 0);
    CHECK_SAYS(result, ") ran a kernel\n");
    const std::size_t verdict = result.out.find("default_device() picks ");
    REQUIRE(verdict != std::string::npos);
    CHECK(result.out.find(clpp::default_device().get_info<CL_DEVICE_NAME>(), verdict) !=
          std::string::npos);
}

TEST_CASE_METHOD(test::no_drivers, "the doctor notices that no driver is registered") {
    const test::outcome result = clpp_info("--doctor");
    CHECK(result.status == 1);
    CHECK_SAYS(result, "there is no .icd file in " + folder.string());
    CHECK_SAYS(result, "Install an OpenCL driver");

    set("OCL_ICD_VENDORS", (folder / "absent").string());
    CHECK_SAYS(clpp_info("--doctor"), "absent: No such file or directory");
}

TEST_CASE_METHOD(test::no_drivers, "the doctor says what is wrong with each ICD file") {
    write("missing.icd", "libclpp_missing.so\n");
    write("junk.so", std::string(200, 'x'));
    write("junk.icd", (folder / "junk.so").string());
    write("other.icd", "libm.so.6\n");
    write("windows.icd", MOCK_DRIVER "\r\n");
    std::filesystem::create_symlink(folder / "absent", folder / "dangling.icd");
    set("OCL_ICD_FILENAMES", "libclpp_named.so");

    const test::outcome result = clpp_info("--doctor");
    CHECK(result.status == 1);
    CHECK_SAYS(result, "missing.icd: libclpp_missing.so does not load");
    CHECK_SAYS(result, "The library is missing");
    CHECK_SAYS(result, "invalid ELF header");
    CHECK_SAYS(result, "other.icd: libm.so.6 is not an OpenCL driver");
    CHECK_SAYS(result, "windows.icd has white space");
    CHECK_SAYS(result, "dangling.icd cannot be read");
    CHECK_SAYS(result, "OCL_ICD_FILENAMES: libclpp_named.so does not load");
}

TEST_CASE_METHOD(test::no_drivers,
                 "the doctor names an empty ICD file before the loader meets it") {
    write("empty.icd", "\n");
    CHECK_SAYS(run("timeout 10 " + test::shell_word(CLPP_INFO) + " --doctor"),
               "empty.icd names no library");
}

TEST_CASE_METHOD(test::no_drivers, "the doctor tells a missing dependency from an old one") {
    const auto doctor_after_renaming = [&](const std::string& needed, const std::string& absent) {
        std::string driver = run("cat " + test::shell_word(MOCK_DRIVER)).out;
        write("driver.so", driver.replace(driver.find(needed), needed.size(), absent));
        write("driver.icd", (folder / "driver.so").string());
        return clpp_info("--doctor");
    };
    SKIP_IF(!run("cat " + test::shell_word(MOCK_DRIVER)).says("GLIBC_2."),
            "the C library is not glibc");
    const test::outcome missing = doctor_after_renaming("libc.so.6", "libQ.so.6");
    CHECK_SAYS(missing, "libQ.so.6");
    CHECK_SAYS(missing, "A library that it needs is missing");
    const test::outcome old = doctor_after_renaming("GLIBC_2.", "GLIBC_9.");
    CHECK_SAYS(old, "It needs a newer build of a library");
}

TEST_CASE_METHOD(test::mock_driver, "the doctor says where the way to a kernel ends") {
    const auto check_fault = [&](const char* fault, const char* phrase) {
        set("MOCK_FAULT", fault);
        const test::outcome result = clpp_info("--doctor");
        CHECK(result.status == 1);
        CHECK_SAYS(result, phrase);
    };
    check_fault("no_platform", "loads, but offers no platform (status -1001)");
    check_fault("no_device", "platform 0 (Mock) has no device");
    check_fault("device_list", "platform 0 (Mock) cannot list its devices");
    check_fault("build", "0:1 Mock (Mock) cannot build a kernel");
    check_fault("build", "the mock has no compiler");
}

TEST_CASE_METHOD(test::mock_driver, "the doctor follows CLPP_DEVICE") {
    set("CLPP_DEVICE", "0:1");
    CHECK_SAYS(clpp_info("--doctor"), "picks 0:1 Mock (Mock), as CLPP_DEVICE=0:1 asks");
    set("CLPP_DEVICE", "abacus");
    CHECK_SAYS(clpp_info("--doctor"), "Unset CLPP_DEVICE");
}
