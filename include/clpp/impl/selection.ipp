#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/environment.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/error.hpp>
#include <clpp/selection.hpp>

#include <cstddef>
#include <string>

namespace clpp::detail {

/// Higher is better: a discrete GPU, an integrated GPU, an accelerator, a CPU, the rest.
CLPP_DETAIL_COLD inline int rank(const device& dev) {
    const cl_device_type type = dev.get_info<CL_DEVICE_TYPE>();
    if ((type & CL_DEVICE_TYPE_GPU) != 0) {
        return dev.try_get_info<CL_DEVICE_HOST_UNIFIED_MEMORY>().value_or(false) ? 3 : 4;
    }
    if ((type & CL_DEVICE_TYPE_ACCELERATOR) != 0) {
        return 2;
    }
    return (type & CL_DEVICE_TYPE_CPU) != 0 ? 1 : 0;
}

/// The device's UUID in its usual spelling, or nothing if it has none.
CLPP_DETAIL_COLD inline std::string uuid_text(const device& dev) {
    std::string text;
    if (dev.has_extension("cl_khr_device_uuid") || dev.opencl_version() >= version{3, 1}) {
        for (const cl_uchar byte : dev.try_get_info<device_info::uuid>().value_or(uuid{})) {
            const std::size_t length = text.size();
            text += length == 8 || length == 13 || length == 18 || length == 23 ? "-" : "";
            append_hex(text, byte);
        }
    }
    return text;
}

CLPP_DETAIL_COLD inline std::string without_dashes(std::string_view text) {
    std::string digits;
    while (!text.empty()) {
        digits += take_until(text, '-');
    }
    return digits;
}

/// Whether the device at `position` ("P:D") is meant by `wanted`, which is in lower case.
CLPP_DETAIL_COLD inline bool matches(const device& dev, std::string_view position,
                                     std::string_view wanted) {
    const cl_device_type type = wanted == "gpu"           ? CL_DEVICE_TYPE_GPU
                                : wanted == "cpu"         ? CL_DEVICE_TYPE_CPU
                                : wanted == "accelerator" ? CL_DEVICE_TYPE_ACCELERATOR
                                                          : 0;
    if (type != 0) {
        return (dev.get_info<CL_DEVICE_TYPE>() & type) != 0;
    }
    if (wanted.find(':') != std::string_view::npos &&
        wanted.find_first_not_of("0123456789:") == std::string_view::npos) {
        return wanted == position;
    }
    if (const std::string digits = without_dashes(wanted);
        digits.size() == 32 && digits == without_dashes(uuid_text(dev))) {
        return true;
    }
    return lowercase(dev.get_info<CL_DEVICE_NAME>()).find(wanted) != std::string::npos;
}

/// The best available device that `text` matches; an empty text matches all.
CLPP_DETAIL_COLD inline device best_device(std::string_view text, const char* origin) {
    const std::string wanted = lowercase(text);
    device best;
    int best_rank = -1;
    std::string seen;
    std::size_t platform_index = 0;
    for (const platform& driver : platforms()) {
        try {
            std::size_t device_index = 0;
            for (const device& dev : driver.devices()) {
                const std::string position = concat({platform_index, ":", device_index++});
                const bool available = dev.get_info<CL_DEVICE_AVAILABLE>();
                append(seen, {"\n  ", position, "  ", dev.get_info<CL_DEVICE_NAME>(), "  ",
                              uuid_text(dev), available ? "" : "  (not available)"});
                if (available && matches(dev, position, wanted) && rank(dev) > best_rank) {
                    best = dev;
                    best_rank = rank(dev);
                }
            }
        } catch (const error& failure) {
            // One broken driver must not hide the devices of the others.
            append(seen, {"\n  platform ", platform_index, " failed: ", failure.what()});
        }
        ++platform_index;
    }
    if (best) {
        return best;
    }
    const char* none = platform_index == 0 ? " none: no OpenCL driver is installed"
                                           : " none: the installed OpenCL drivers found no device";
    fail(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs",
         {text.empty() ? "no device can be used"
                       : concat({"no device matches ", origin, "\"", text, "\""}),
          ". The devices are:", seen.empty() ? none : seen.c_str()});
}

} // namespace clpp::detail

namespace clpp {

CLPP_DETAIL_BODY device select_device(std::string_view text) {
    if (text.empty()) {
        detail::fail<argument_error>(CL_INVALID_VALUE, "clpp::select_device",
                                     {"the text is empty; default_device() needs none"});
    }
    return detail::best_device(text, "");
}

CLPP_DETAIL_BODY device default_device() {
    return detail::best_device(detail::environment("CLPP_DEVICE"), "CLPP_DEVICE=");
}

} // namespace clpp
