#pragma once

#include <clpp/detail/base/error_codes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/device/enumerate.ipp>
#include <clpp/platform.hpp>

#include <utility>

namespace clpp {

CLPP_DETAIL_BODY std::vector<device> platform::devices(cl_device_type type) const {
    cl_platform_id id = detail::raw(*this, "clGetDeviceIDs");
    return detail::enumerate<device>("clGetDeviceIDs", CL_DEVICE_NOT_FOUND,
                                     [&](cl_uint size, cl_device_id* ids, cl_uint* found) {
                                         return clGetDeviceIDs(id, type, size, ids, found);
                                     });
}

CLPP_DETAIL_BODY version platform::opencl_version() const {
    return detail::parse_version(get_info<CL_PLATFORM_VERSION>());
}

CLPP_DETAIL_BODY bool platform::has_extension(std::string_view name) const {
    return detail::has_word(get_info<CL_PLATFORM_EXTENSIONS>(), name);
}

CLPP_DETAIL_BODY void platform::unload_compiler() const {
    constexpr const char* call = "clUnloadPlatformCompiler";
    check(clUnloadPlatformCompiler(detail::raw(*this, call)), call);
}

CLPP_DETAIL_BODY std::vector<platform> platforms() {
    detail::watch_for_fork();
    return detail::enumerate<platform>("clGetPlatformIDs", detail::platform_not_found,
                                       clGetPlatformIDs);
}

CLPP_DETAIL_BODY std::vector<device> devices(cl_device_type type) {
    std::vector<device> all;
    for (const platform& driver : platforms()) {
        for (device& dev : driver.devices(type)) {
            all.push_back(std::move(dev));
        }
    }
    return all;
}

} // namespace clpp
