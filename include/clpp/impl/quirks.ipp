#pragma once

#include <clpp/detail/info/query.hpp>
#include <clpp/detail/quirks.hpp>

#include <string>

namespace clpp::detail {

CLPP_DETAIL_BODY bool has_quirk(cl_device_id device, quirk which) {
    const auto platform = getter_of(query_raw<cl_platform_id>(device, device_info::platform));
    const std::string driver = query<platform_info, CL_PLATFORM_NAME>(platform);
    const bool pocl = driver == "Portable Computing Language";
    const bool rusticl = driver == "rusticl";
    const bool rocm = driver == "AMD Accelerated Parallel Processing";
    const auto is_pocl_before_7 = [&] {
        const std::string version = query<platform_info, CL_PLATFORM_VERSION>(platform);
        const std::size_t name = version.find("PoCL "); // Before 3.0, it was spelled "pocl".
        std::string_view rest = version;
        rest.remove_prefix(name == std::string::npos ? rest.size() : name + 5);
        unsigned major = 0;
        return pocl && (!take_number(rest, major) || major < 7);
    };
    switch (which) {
    case quirk::no_callbacks_after_failure:
        return !pocl || is_pocl_before_7();
    case quirk::failure_frees_events_in_use:
        return is_pocl_before_7();
    case quirk::event_is_locked_in_callbacks:
    case quirk::counts_work_items_in_32_bits:
        return rusticl;
    case quirk::queue_release_blocks:
        return rocm || rusticl;
    case quirk::events_need_their_queue:
        return rocm;
    case quirk::flush_runs_the_queue:
    case quirk::reports_overruns:
        return driver == "Oclgrind";
    case quirk::counts_work_groups_in_32_bits:
        return pocl || rusticl;
    case quirk::excess_local_memory_aborts:
    case quirk::kernels_work_in_host_memory:
    case quirk::failed_link_returns_no_program:
    case quirk::built_in_kernels_need_a_build:
    case quirk::binary_compiles_every_kernel:
        return pocl;
    default:
        return true;
    }
}

CLPP_DETAIL_BODY bool has_quirk(cl_command_queue queue, quirk which) {
    return has_quirk(query_raw<cl_device_id>(queue, queue_info::device), which);
}

} // namespace clpp::detail
