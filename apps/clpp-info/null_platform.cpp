#include "null_platform.hpp"

#include "text.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <string>

namespace clpp_info {
namespace {

std::string null_platform_name() {
    std::array<char, 1024> name{};
    clpp::check(clGetPlatformInfo(nullptr, CL_PLATFORM_NAME, name.size() - 1, name.data(), nullptr),
                "clGetPlatformInfo");
    return name.data();
}

clpp::device first_null_platform_device() {
    cl_device_id first = nullptr;
    clpp::check(clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_ALL, 1, &first, nullptr), "clGetDeviceIDs");
    return clpp::device::adopt(first);
}

std::string in_words(cl_int code) {
    switch (code) {
    case CL_INVALID_PLATFORM:
        return "No platform";
    case CL_DEVICE_NOT_FOUND:
        return "No devices found in platform";
    case CL_DEVICE_NOT_AVAILABLE:
        return "No devices available in platform";
    case CL_INVALID_DEVICE_TYPE:
    case CL_INVALID_VALUE:
        return "Invalid device type for platform";
    default:
        return failure{clpp::error_name(code), code}.what();
    }
}

void print_outcome(const std::string& call, std::invocable auto make_call) {
    std::string outcome;
    try {
        outcome = make_call();
    } catch (const clpp::error& cause) {
        outcome = in_words(cause.code());
    }
    print_line(columns("  " + call, outcome));
}

std::string create_without_platform(const platform_entry& driver) {
    const std::vector<device_entry>& devices = driver.groups.front().entries;
    if (devices.empty()) {
        return in_words(CL_DEVICE_NOT_FOUND);
    }
    cl_device_id first = devices[0].device.get();
    cl_int status = CL_SUCCESS;
    const auto ctx =
        clpp::context::adopt(clCreateContext(nullptr, 1, &first, nullptr, nullptr, &status));
    clpp::check(status, "clCreateContext");
    return "Success [" + driver.suffix + "]";
}

std::string create_from_type(cl_device_type type) {
    const std::vector<clpp::device> devices = context_from_type(nullptr, type).devices();
    if (devices.empty()) {
        return in_words(CL_DEVICE_NOT_FOUND);
    }
    const clpp::platform driver = devices[0].get_info<CL_DEVICE_PLATFORM>();
    strings text{"Success (" + std::to_string(devices.size()) + ")",
                 columns("    Platform Name", driver.get_info<CL_PLATFORM_NAME>())};
    for (const clpp::device& dev : devices) {
        text.push_back(columns("    Device Name", name_of(dev)));
    }
    return join(text, "\n");
}

} // namespace

clpp::platform platform_behind_null(std::span<const clpp::platform> drivers) {
    try {
        return first_null_platform_device().get_info<CL_DEVICE_PLATFORM>();
    } catch (const clpp::error&) { // NOLINT(bugprone-empty-catch): it may just have no device.
    }
    try {
        const std::string name = null_platform_name();
        const auto same = std::ranges::find(drivers, name, [](const clpp::platform& driver) {
            return driver.get_info<CL_PLATFORM_NAME>();
        });
        return same != drivers.end() ? *same : clpp::platform{};
    } catch (const clpp::error&) {
        return {};
    }
}

clpp::context context_from_type(const cl_context_properties* settings, cl_device_type type) {
    cl_int status = CL_SUCCESS;
    cl_context created = clCreateContextFromType(settings, type, nullptr, nullptr, &status);
    // A failed call's result is not to be released: PoCL returns a dummy.
    clpp::check(status, "clCreateContextFromType");
    return clpp::context::adopt(created);
}

void print_null_platform_behavior(const inventory& found) {
    const std::span installed{found.platforms.data(), found.platform_count};
    const clpp::platform behind_null = platform_behind_null(clpp::platforms());
    const platform_entry* usual = nullptr;
    const platform_entry* other = nullptr;
    for (const platform_entry& driver : installed) {
        if (driver.self.platform == behind_null) {
            usual = &driver;
        } else if (other == nullptr && driver.groups.front().count != 0) {
            other = &driver;
        }
    }

    print_line("NULL platform behavior");
    print_outcome("clGetPlatformInfo(NULL, CL_PLATFORM_NAME, ...)", null_platform_name);
    print_outcome("clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, ...)", [&] {
        first_null_platform_device();
        return usual != nullptr ? "Success [" + usual->suffix + "]" : "Success";
    });
    print_outcome("clCreateContext(NULL, ...) [default]", [&] {
        return usual != nullptr ? create_without_platform(*usual) : in_words(CL_INVALID_PLATFORM);
    });
    if (usual == nullptr || installed.size() > 1) {
        print_outcome("clCreateContext(NULL, ...) [other]", [&] {
            return other != nullptr ? create_without_platform(*other)
                                    : "<error: no devices in non-default platforms>";
        });
    }
    const auto try_type = [](std::string_view name, cl_device_type type) {
        print_outcome("clCreateContextFromType(NULL, " + std::string{name} + ")",
                      [&] { return create_from_type(type); });
    };
    for (const clpp::named_constant& type : clpp::find_query(clpp::device_info::type)->constants) {
        try_type(type.name, static_cast<cl_device_type>(type.value));
    }
    try_type("CL_DEVICE_TYPE_ALL", CL_DEVICE_TYPE_ALL);
}

} // namespace clpp_info
