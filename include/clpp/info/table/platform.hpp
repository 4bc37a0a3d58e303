// The queries of platforms. table.hpp explains the columns.
#pragma once

// clang-format off
#define CLPP_DETAIL_PLATFORM_QUERIES(ROW, ALIAS) \
    ROW(profile, CL_PLATFORM_PROFILE, 0x0900, std::string, "1.0") \
    ROW(version, CL_PLATFORM_VERSION, 0x0901, std::string, "1.0") \
    ROW(name, CL_PLATFORM_NAME, 0x0902, std::string, "1.0") \
    ROW(vendor, CL_PLATFORM_VENDOR, 0x0903, std::string, "1.0") \
    ROW(extensions, CL_PLATFORM_EXTENSIONS, 0x0904, std::string, "1.0") \
    ROW(host_timer_resolution, CL_PLATFORM_HOST_TIMER_RESOLUTION, 0x0905, cl_ulong, "2.1") \
    ROW(numeric_version, CL_PLATFORM_NUMERIC_VERSION, 0x0906, clpp::version, "3.0") \
    ROW(extensions_with_version, CL_PLATFORM_EXTENSIONS_WITH_VERSION, 0x0907, std::vector<name_version>, "3.0")
// clang-format on
