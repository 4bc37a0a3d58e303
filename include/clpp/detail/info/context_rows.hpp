// The queries of contexts, queues and events. families.hpp explains the columns.
#pragma once

// clang-format off
#define CLPP_DETAIL_CONTEXT_QUERIES(ROW, ALIAS) \
    ROW(reference_count, CL_CONTEXT_REFERENCE_COUNT, 0x1080, cl_uint, "1.0") \
    ROW(devices, CL_CONTEXT_DEVICES, 0x1081, std::vector<clpp::device>, "1.0") \
    ROW(properties, CL_CONTEXT_PROPERTIES, 0x1082, std::vector<cl_context_properties>, "1.0") \
    ROW(num_devices, CL_CONTEXT_NUM_DEVICES, 0x1083, cl_uint, "1.1") \
    ROW(d3d10_prefer_shared_resources_khr, CL_CONTEXT_D3D10_PREFER_SHARED_RESOURCES_KHR, 0x402C, bool, "cl_khr_d3d10_sharing") \
    ROW(d3d11_prefer_shared_resources_khr, CL_CONTEXT_D3D11_PREFER_SHARED_RESOURCES_KHR, 0x402D, bool, "cl_khr_d3d11_sharing")

#define CLPP_DETAIL_QUEUE_QUERIES(ROW, ALIAS) \
    ROW(context, CL_QUEUE_CONTEXT, 0x1090, clpp::context, "1.0") \
    ROW(device, CL_QUEUE_DEVICE, 0x1091, clpp::device, "1.0") \
    ROW(reference_count, CL_QUEUE_REFERENCE_COUNT, 0x1092, cl_uint, "1.0") \
    ROW(properties, CL_QUEUE_PROPERTIES, 0x1093, cl_command_queue_properties, "1.0") \
    ROW(size, CL_QUEUE_SIZE, 0x1094, cl_uint, "2.0") \
    ROW(device_default, CL_QUEUE_DEVICE_DEFAULT, 0x1095, clpp::queue, "2.1") \
    ROW(properties_array, CL_QUEUE_PROPERTIES_ARRAY, 0x1098, std::vector<cl_ulong>, "3.0") \
    ROW(family_intel, CL_QUEUE_FAMILY_INTEL, 0x418C, cl_uint, "cl_intel_command_queue_families") \
    ROW(index_intel, CL_QUEUE_INDEX_INTEL, 0x418D, cl_uint, "cl_intel_command_queue_families")

#define CLPP_DETAIL_EVENT_QUERIES(ROW, ALIAS) \
    ROW(command_queue, CL_EVENT_COMMAND_QUEUE, 0x11D0, clpp::queue, "1.0") \
    ROW(command_type, CL_EVENT_COMMAND_TYPE, 0x11D1, cl_command_type, "1.0") \
    ROW(reference_count, CL_EVENT_REFERENCE_COUNT, 0x11D2, cl_uint, "1.0") \
    ROW(command_execution_status, CL_EVENT_COMMAND_EXECUTION_STATUS, 0x11D3, cl_int, "1.0") \
    ROW(context, CL_EVENT_CONTEXT, 0x11D4, clpp::context, "1.1") \
    ROW(command_termination_reason_arm, CL_EVENT_COMMAND_TERMINATION_REASON_ARM, 0x41ED, cl_uint, "cl_arm_controlled_kernel_termination")

#define CLPP_DETAIL_PROFILING_QUERIES(ROW, ALIAS) \
    ROW(command_queued, CL_PROFILING_COMMAND_QUEUED, 0x1280, cl_ulong, "1.0") \
    ROW(command_submit, CL_PROFILING_COMMAND_SUBMIT, 0x1281, cl_ulong, "1.0") \
    ROW(command_start, CL_PROFILING_COMMAND_START, 0x1282, cl_ulong, "1.0") \
    ROW(command_end, CL_PROFILING_COMMAND_END, 0x1283, cl_ulong, "1.0") \
    ROW(command_complete, CL_PROFILING_COMMAND_COMPLETE, 0x1284, cl_ulong, "2.0")
// clang-format on
