#pragma once

#include <clpp/detail/info/query.hpp>
#include <clpp/detail/quirks.hpp>

#include <string>

namespace clpp::detail {

CLPP_DETAIL_BODY bool has_quirk(cl_device_id device, quirk which) {
    const std::string driver = query<platform_info, CL_PLATFORM_NAME>(
        getter_of(query_raw<cl_platform_id>(device, device_info::platform)));
    switch (which) {
    case quirk::event_is_locked_in_callbacks:
        return driver == "rusticl";
    case quirk::failed_link_returns_no_program:
    case quirk::built_in_kernels_need_a_build:
    case quirk::binary_compiles_every_kernel:
        return driver == "Portable Computing Language";
    default:
        return true;
    }
}

} // namespace clpp::detail
