// The queries of programs and kernels. families.hpp explains the columns.
#pragma once

// clang-format off
#define CLPP_DETAIL_PROGRAM_QUERIES(ROW, ALIAS) \
    ROW(reference_count, CL_PROGRAM_REFERENCE_COUNT, 0x1160, cl_uint, "1.0") \
    ROW(context, CL_PROGRAM_CONTEXT, 0x1161, clpp::context, "1.0") \
    ROW(num_devices, CL_PROGRAM_NUM_DEVICES, 0x1162, cl_uint, "1.0") \
    ROW(devices, CL_PROGRAM_DEVICES, 0x1163, std::vector<clpp::device>, "1.0") \
    ROW(source, CL_PROGRAM_SOURCE, 0x1164, std::string, "1.0") \
    ROW(binary_sizes, CL_PROGRAM_BINARY_SIZES, 0x1165, std::vector<std::size_t>, "1.0") \
    ROW(binaries, CL_PROGRAM_BINARIES, 0x1166, detail::binaries, "1.0") \
    ROW(num_kernels, CL_PROGRAM_NUM_KERNELS, 0x1167, std::size_t, "1.2") \
    ROW(kernel_names, CL_PROGRAM_KERNEL_NAMES, 0x1168, std::string, "1.2") \
    ROW(il, CL_PROGRAM_IL, 0x1169, std::vector<std::byte>, "2.1") \
    ROW(scope_global_ctors_present, CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, 0x116A, bool, "2.2") \
    ROW(scope_global_dtors_present, CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, 0x116B, bool, "2.2") \
    ALIAS(il_khr, CL_PROGRAM_IL_KHR, 0x1169, std::vector<std::byte>, "cl_khr_il_program") \
    ROW(num_host_pipes_intel, CL_PROGRAM_NUM_HOST_PIPES_INTEL, 0x4216, std::size_t, "cl_intel_program_scope_host_pipe") \
    ROW(host_pipe_names_intel, CL_PROGRAM_HOST_PIPE_NAMES_INTEL, 0x4217, std::string, "cl_intel_program_scope_host_pipe")

#define CLPP_DETAIL_PROGRAM_BUILD_QUERIES(ROW, ALIAS) \
    ROW(status, CL_PROGRAM_BUILD_STATUS, 0x1181, cl_build_status, "1.0") \
    ROW(options, CL_PROGRAM_BUILD_OPTIONS, 0x1182, std::string, "1.0") \
    ROW(log, CL_PROGRAM_BUILD_LOG, 0x1183, std::string, "1.0") \
    ROW(binary_type, CL_PROGRAM_BINARY_TYPE, 0x1184, cl_program_binary_type, "1.2") \
    ROW(global_variable_total_size, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 0x1185, std::size_t, "2.0")

#define CLPP_DETAIL_KERNEL_QUERIES(ROW, ALIAS) \
    ROW(function_name, CL_KERNEL_FUNCTION_NAME, 0x1190, std::string, "1.0") \
    ROW(num_args, CL_KERNEL_NUM_ARGS, 0x1191, cl_uint, "1.0") \
    ROW(reference_count, CL_KERNEL_REFERENCE_COUNT, 0x1192, cl_uint, "1.0") \
    ROW(context, CL_KERNEL_CONTEXT, 0x1193, clpp::context, "1.0") \
    ROW(program, CL_KERNEL_PROGRAM, 0x1194, clpp::program, "1.0") \
    ROW(attributes, CL_KERNEL_ATTRIBUTES, 0x1195, std::string, "1.2") \
    ROW(max_warp_count_arm, CL_KERNEL_MAX_WARP_COUNT_ARM, 0x41E9, cl_uint, "cl_arm_scheduling_controls")

#define CLPP_DETAIL_KERNEL_ARG_QUERIES(ROW, ALIAS) \
    ROW(address_qualifier, CL_KERNEL_ARG_ADDRESS_QUALIFIER, 0x1196, cl_kernel_arg_address_qualifier, "1.2") \
    ROW(access_qualifier, CL_KERNEL_ARG_ACCESS_QUALIFIER, 0x1197, cl_kernel_arg_access_qualifier, "1.2") \
    ROW(type_name, CL_KERNEL_ARG_TYPE_NAME, 0x1198, std::string, "1.2") \
    ROW(type_qualifier, CL_KERNEL_ARG_TYPE_QUALIFIER, 0x1199, cl_kernel_arg_type_qualifier, "1.2") \
    ROW(name, CL_KERNEL_ARG_NAME, 0x119A, std::string, "1.2")

#define CLPP_DETAIL_KERNEL_WORK_GROUP_QUERIES(ROW, ALIAS) \
    ROW(work_group_size, CL_KERNEL_WORK_GROUP_SIZE, 0x11B0, std::size_t, "1.0") \
    ROW(compile_work_group_size, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 0x11B1, detail::sizes3, "1.0") \
    ROW(local_mem_size, CL_KERNEL_LOCAL_MEM_SIZE, 0x11B2, cl_ulong, "1.0") \
    ROW(preferred_work_group_size_multiple, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 0x11B3, std::size_t, "1.0") \
    ROW(private_mem_size, CL_KERNEL_PRIVATE_MEM_SIZE, 0x11B4, cl_ulong, "1.0") \
    ROW(global_work_size, CL_KERNEL_GLOBAL_WORK_SIZE, 0x11B5, detail::sizes3, "1.2") \
    ROW(spill_mem_size_intel, CL_KERNEL_SPILL_MEM_SIZE_INTEL, 0x4109, cl_ulong, "cl_intel_required_subgroup_size") \
    ROW(allocations_info_intel, CL_KERNEL_ALLOCATIONS_INFO_INTEL, 0x425A, std::vector<clpp::kernel_allocation_intel>, "cl_intel_kernel_allocations_info")

#define CLPP_DETAIL_KERNEL_SUB_GROUP_QUERIES(ROW, ALIAS) \
    ROW(local_size_for_sub_group_count, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 0x11B8, std::vector<std::size_t>, "2.1") \
    ROW(max_num_sub_groups, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0x11B9, std::size_t, "2.1") \
    ROW(compile_num_sub_groups, CL_KERNEL_COMPILE_NUM_SUB_GROUPS, 0x11BA, std::size_t, "2.1") \
    ROW(max_sub_group_size_for_ndrange, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 0x2033, std::size_t, "2.1") \
    ROW(sub_group_count_for_ndrange, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, 0x2034, std::size_t, "2.1") \
    ALIAS(max_sub_group_size_for_ndrange_khr, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR, 0x2033, std::size_t, "cl_khr_subgroups") \
    ALIAS(sub_group_count_for_ndrange_khr, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR, 0x2034, std::size_t, "cl_khr_subgroups") \
    ROW(compile_sub_group_size_intel, CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, 0x410A, std::size_t, "cl_intel_required_subgroup_size")
// clang-format on
