// The fixture of every test on the fake driver.
#pragma once

#include "driver/control.hpp"
#include "support/fixture.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace fake {

/// Makes the fake driver the loader's only one. The loader looks once, at the first OpenCL call.
inline const library& load() {
    static const library* const loaded = [] {
        setenv("OCL_ICD_VENDORS", FAKE_VENDORS, 1);
        setenv("OCL_ICD_PLATFORM_SORT", "none", 1);
        unsetenv("OCL_ICD_FILENAMES");
        unsetenv("CLPP_DEVICE");
        void* driver = dlopen(FAKE_DRIVER, RTLD_NOW | RTLD_LOCAL);
        if (driver == nullptr) {
            throw std::runtime_error{dlerror()};
        }
        static_cast<void>(clpp::platforms());
        return static_cast<const library*>(dlsym(driver, "fake_driver"));
    }();
    return *loaded;
}

/// Starts with a driver in its usual state, and checks at the end that nothing is left in it.
struct with_fake {
    control& driver = *load().state = {};

    with_fake() = default;
    with_fake(const with_fake&) = delete;
    with_fake& operator=(const with_fake&) = delete;
    ~with_fake() {
        load().finish_all();
        CHECK(driver.references == 0);
        CHECK(driver.mappings == 0);
        CHECK(driver.acquired == 0);
        CAPTURE(driver.misuses);
        CHECK(driver.misuses.empty());
    }

    /// Makes this the one extension of every device.
    void offer(std::string_view extension, clpp::version revision) const {
        cl_name_version listed{CL_MAKE_VERSION(revision.major, revision.minor, revision.patch), {}};
        extension.copy(listed.name, sizeof listed.name - 1);
        driver.device_info[CL_DEVICE_EXTENSIONS] = std::string{extension} + '\0';
        driver.device_info[CL_DEVICE_EXTENSIONS_WITH_VERSION] = bytes(listed);
    }

    /// The calls that enqueue, flush or wait, without their prefixes: "FillBuffer Finish".
    [[nodiscard]] std::string commands() const {
        std::string all;
        for (const std::string& call : driver.calls) {
            if (call.starts_with("clEnqueue") || call == "clFlush" || call == "clFinish" ||
                call == "clWaitForEvents") {
                all +=
                    (all.empty() ? "" : " ") + call.substr(call.starts_with("clEnqueue") ? 9 : 2);
            }
        }
        return all;
    }

    [[nodiscard]] long calls_of(std::string_view name) const {
        return std::ranges::count(driver.calls, name);
    }
};

struct on_fake_device : with_fake, test::on_device {};

} // namespace fake
