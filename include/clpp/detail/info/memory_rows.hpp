// The queries of memory objects and samplers. families.hpp explains the columns.
#pragma once

// clang-format off
#define CLPP_DETAIL_MEM_QUERIES(ROW, ALIAS) \
    ROW(type, CL_MEM_TYPE, 0x1100, cl_mem_object_type, "1.0") \
    ROW(flags, CL_MEM_FLAGS, 0x1101, cl_mem_flags, "1.0") \
    ROW(size, CL_MEM_SIZE, 0x1102, std::size_t, "1.0") \
    ROW(host_ptr, CL_MEM_HOST_PTR, 0x1103, void*, "1.0") \
    ROW(map_count, CL_MEM_MAP_COUNT, 0x1104, cl_uint, "1.0") \
    ROW(reference_count, CL_MEM_REFERENCE_COUNT, 0x1105, cl_uint, "1.0") \
    ROW(context, CL_MEM_CONTEXT, 0x1106, clpp::context, "1.0") \
    ROW(associated_memobject, CL_MEM_ASSOCIATED_MEMOBJECT, 0x1107, clpp::memory, "1.1") \
    ROW(offset, CL_MEM_OFFSET, 0x1108, std::size_t, "1.1") \
    ROW(uses_svm_pointer, CL_MEM_USES_SVM_POINTER, 0x1109, bool, "2.0") \
    ROW(properties, CL_MEM_PROPERTIES, 0x110A, std::vector<cl_ulong>, "3.0") \
    ROW(dx9_media_adapter_type_khr, CL_MEM_DX9_MEDIA_ADAPTER_TYPE_KHR, 0x2028, cl_uint, "cl_khr_dx9_media_sharing") \
    ROW(uses_svm_pointer_arm, CL_MEM_USES_SVM_POINTER_ARM, 0x40B7, bool, "cl_arm_shared_virtual_memory") \
    ROW(device_address_ext, CL_MEM_DEVICE_ADDRESS_EXT, 0x5001, std::vector<cl_ulong>, "cl_ext_buffer_device_address")

#define CLPP_DETAIL_IMAGE_QUERIES(ROW, ALIAS) \
    ROW(format, CL_IMAGE_FORMAT, 0x1110, cl_image_format, "1.0") \
    ROW(element_size, CL_IMAGE_ELEMENT_SIZE, 0x1111, std::size_t, "1.0") \
    ROW(row_pitch, CL_IMAGE_ROW_PITCH, 0x1112, std::size_t, "1.0") \
    ROW(slice_pitch, CL_IMAGE_SLICE_PITCH, 0x1113, std::size_t, "1.0") \
    ROW(width, CL_IMAGE_WIDTH, 0x1114, std::size_t, "1.0") \
    ROW(height, CL_IMAGE_HEIGHT, 0x1115, std::size_t, "1.0") \
    ROW(depth, CL_IMAGE_DEPTH, 0x1116, std::size_t, "1.0") \
    ROW(array_size, CL_IMAGE_ARRAY_SIZE, 0x1117, std::size_t, "1.2") \
    ROW(buffer, CL_IMAGE_BUFFER, 0x1118, clpp::memory, "1.2") \
    ROW(num_mip_levels, CL_IMAGE_NUM_MIP_LEVELS, 0x1119, cl_uint, "1.2") \
    ROW(num_samples, CL_IMAGE_NUM_SAMPLES, 0x111A, cl_uint, "1.2") \
    ROW(dx9_media_plane_khr, CL_IMAGE_DX9_MEDIA_PLANE_KHR, 0x202A, cl_uint, "cl_khr_dx9_media_sharing") \
    ROW(d3d10_subresource_khr, CL_IMAGE_D3D10_SUBRESOURCE_KHR, 0x4016, cl_uint, "cl_khr_d3d10_sharing") \
    ROW(d3d11_subresource_khr, CL_IMAGE_D3D11_SUBRESOURCE_KHR, 0x401F, cl_uint, "cl_khr_d3d11_sharing") \
    ROW(dx9_plane_intel, CL_IMAGE_DX9_PLANE_INTEL, 0x4075, cl_uint, "cl_intel_dx9_media_sharing") \
    ROW(va_api_plane_intel, CL_IMAGE_VA_API_PLANE_INTEL, 0x4099, cl_uint, "cl_intel_va_api_media_sharing")

#define CLPP_DETAIL_PIPE_QUERIES(ROW, ALIAS) \
    ROW(packet_size, CL_PIPE_PACKET_SIZE, 0x1120, cl_uint, "2.0") \
    ROW(max_packets, CL_PIPE_MAX_PACKETS, 0x1121, cl_uint, "2.0") \
    ROW(properties, CL_PIPE_PROPERTIES, 0x1122, std::vector<std::intptr_t>, "3.0")

#define CLPP_DETAIL_SAMPLER_QUERIES(ROW, ALIAS) \
    ROW(reference_count, CL_SAMPLER_REFERENCE_COUNT, 0x1150, cl_uint, "1.0") \
    ROW(context, CL_SAMPLER_CONTEXT, 0x1151, clpp::context, "1.0") \
    ROW(normalized_coords, CL_SAMPLER_NORMALIZED_COORDS, 0x1152, bool, "1.0") \
    ROW(addressing_mode, CL_SAMPLER_ADDRESSING_MODE, 0x1153, cl_addressing_mode, "1.0") \
    ROW(filter_mode, CL_SAMPLER_FILTER_MODE, 0x1154, cl_filter_mode, "1.0") \
    ROW(mip_filter_mode, CL_SAMPLER_MIP_FILTER_MODE, 0x1155, cl_filter_mode, "2.0") \
    ROW(lod_min, CL_SAMPLER_LOD_MIN, 0x1156, cl_float, "2.0") \
    ROW(lod_max, CL_SAMPLER_LOD_MAX, 0x1157, cl_float, "2.0") \
    ROW(properties, CL_SAMPLER_PROPERTIES, 0x1158, std::vector<cl_ulong>, "3.0")
// clang-format on
