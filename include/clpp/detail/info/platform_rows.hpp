// The queries of platforms. families.hpp explains the columns.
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
    ROW(extensions_with_version, CL_PLATFORM_EXTENSIONS_WITH_VERSION, 0x0907, std::vector<clpp::name_version>, "3.0") \
    ALIAS(numeric_version_khr, CL_PLATFORM_NUMERIC_VERSION_KHR, 0x0906, clpp::version, "cl_khr_extended_versioning") \
    ALIAS(extensions_with_version_khr, CL_PLATFORM_EXTENSIONS_WITH_VERSION_KHR, 0x0907, std::vector<clpp::name_version>, "cl_khr_extended_versioning") \
    ROW(icd_suffix_khr, CL_PLATFORM_ICD_SUFFIX_KHR, 0x0920, std::string, "cl_khr_icd") \
    ROW(unloadable_khr, CL_PLATFORM_UNLOADABLE_KHR, 0x0921, bool, "cl_khr_icd_unloadable") \
    ROW(semaphore_types_khr, CL_PLATFORM_SEMAPHORE_TYPES_KHR, 0x2036, std::vector<cl_uint>, "cl_khr_semaphore") \
    ROW(semaphore_import_handle_types_khr, CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, 0x2037, std::vector<cl_uint>, "cl_khr_external_semaphore") \
    ROW(semaphore_export_handle_types_khr, CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, 0x2038, std::vector<cl_uint>, "cl_khr_external_semaphore") \
    ROW(external_memory_import_handle_types_khr, CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, 0x2044, std::vector<cl_uint>, "cl_khr_external_memory")
// clang-format on
