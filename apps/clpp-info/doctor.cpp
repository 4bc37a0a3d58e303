#include "doctor.hpp"

#include "icd_files.hpp"
#include "inventory.hpp"
#include "loader.hpp"
#include "text.hpp"

#include <clpp.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

namespace clpp_info {
namespace {

void print_finding(const finding& result) {
    const std::string indent(11, ' ');
    std::string text = pad_right(result.advice.empty() ? "  ok" : "  PROBLEM", indent.size());
    for (const char c : result.text + (result.advice.empty() ? "" : "\n" + result.advice)) {
        text.append(1, c).append(c == '\n' ? indent : "");
    }
    print_line(text);
    std::fflush(stdout); // The next check may meet a driver that crashes.
}

finding check_loader(const inventory& found) {
    std::string name = "the OpenCL library";
    if (const auto facts = describe_loader({})) {
        name = facts->at(0).value.raw + " " + facts->at(2).value.raw;
    }
    if (const strings warning = old_loader_warning(found); !warning.empty()) {
        return {name + ": " + join(warning, " "), "If you need them, install a newer ICD loader."};
    }
    return {name + " has the functions of OpenCL " + detected_loader_version()};
}

std::string advise_on_empty(const std::string& platform_name) {
    const auto is = [&](const char* part) { return platform_name.find(part) != std::string::npos; };
    if (is("rusticl")) {
        return "Set RUSTICL_ENABLE to the Mesa driver to use, such as radeonsi, iris or llvmpipe.";
    }
    if (is("Portable Computing Language")) {
        return "Check POCL_DEVICES. POCL_DEBUG=err makes PoCL give its reason.";
    }
    if (is("NVIDIA")) {
        return "Check that nvidia-smi lists the GPU, and that CUDA_VISIBLE_DEVICES does not hide "
               "it.";
    }
    return "If this machine has hardware for it, check that you may open the device files (on "
           "Linux, /dev/dri and /dev/kfd: join the groups render and video).";
}

finding check_device(const std::string& title, const clpp::device& dev) {
    try {
        if (!dev.get_info<CL_DEVICE_AVAILABLE>()) {
            return {title + " is not available", "Another program may hold it in exclusive mode."};
        }
        if (!dev.get_info<CL_DEVICE_COMPILER_AVAILABLE>()) {
            return {title + " has no compiler",
                    "It runs binaries only; install the vendor's compiler."};
        }
        const clpp::context ctx{dev};
        const clpp::kernel count{
            clpp::program{
                ctx,
                "kernel void count(global uint* x) { x[get_global_id(0)] += get_global_id(0); }"}
                .build(),
            "count"};
        std::vector<cl_uint> expected(64, 1);
        const auto numbers = clpp::make_buffer(ctx, expected);
        std::iota(expected.begin(), expected.end(), 1U);
        clpp::queue q{ctx};
        q.launch(count, clpp::range{expected.size()}, numbers);
        if (q.read(numbers) != expected) {
            return {title + " ran a kernel, but its results are wrong",
                    "Update or reinstall its driver."};
        }
        return {title + " ran a kernel"};
    } catch (const clpp::build_error& cause) {
        return {
            title + " cannot build a kernel: " + cause.what(),
            "The driver's compiler is incomplete, or cannot write its cache or temporary files."};
    } catch (const clpp::error& cause) {
        return {title + " cannot run a kernel: " + cause.what(),
                "Check that the device is not out of memory, then update or reinstall its driver."};
    }
}

struct checked_device {
    clpp::device device;
    std::string title;
    bool works;
};

std::vector<checked_device> check_devices(const inventory& found) {
    if (found.platforms.empty()) {
        print_finding({"the loader found no platform",
                       "Mend any problem under Drivers, or install a driver."});
    }
    std::vector<checked_device> checked;
    for (const platform_entry& driver : found.platforms) {
        const std::string number = std::to_string(driver.index);
        const std::string platform_title = "platform " + number + " (" + driver.name + ")";
        const device_group& group = driver.groups.front();
        if (!group.error.empty()) {
            print_finding({platform_title + " cannot list its devices: " + group.error,
                           "Update or reinstall its driver."});
        } else if (group.count == 0) {
            print_finding({platform_title + " has no device", advise_on_empty(driver.name)});
        }
        for (const auto& [index, dev] : group.entries) {
            const std::string title = number + ":" + std::to_string(index) + " " + name_of(dev) +
                                      " (" + driver.name + ")";
            const finding result = check_device(title, dev);
            print_finding(result);
            checked.push_back({dev, title, result.advice.empty()});
        }
    }
    return checked;
}

finding check_default(const std::vector<checked_device>& checked) {
    const char* const wish = std::getenv("CLPP_DEVICE");
    const bool has_wish = wish != nullptr && *wish != '\0';
    try {
        const auto picked =
            std::ranges::find(checked, clpp::default_device(), &checked_device::device);
        if (picked == checked.end()) {
            return {"default_device() picks a device that was not listed", "Run this check again."};
        }
        const std::string text =
            "default_device() picks " + picked->title +
            (has_wish ? ", as CLPP_DEVICE=" + std::string{wish} + " asks" : "");
        return {text,
                picked->works ? "" : "Mend that device, or set CLPP_DEVICE to the P:D of another."};
    } catch (const clpp::error& cause) {
        return {std::string{"default_device() fails: "} + cause.what(),
                has_wish && !checked.empty() ? "Unset CLPP_DEVICE, or set it to one of these."
                                             : "Mend what is listed above."};
    }
}

} // namespace

bool run_doctor() {
    // The drivers go first, because a bad entry can hang the loader.
    print_line("Drivers");
    std::ranges::for_each(check_registered_drivers(), print_finding);
    const inventory found = take_inventory({});
    print_line("Loader");
    print_finding(check_loader(found));
    print_line("Devices");
    const std::vector<checked_device> checked = check_devices(found);
    print_line("Default device");
    const finding verdict = check_default(checked);
    print_finding(verdict);
    return verdict.advice.empty();
}

} // namespace clpp_info
