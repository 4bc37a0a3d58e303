// The queries that Khronos and multi-vendor extensions add to devices. families.hpp explains the
// columns.
#pragma once

// clang-format off
#define CLPP_DETAIL_DEVICE_KHRONOS_QUERIES(ROW, ALIAS) \
    ROW(half_fp_config, CL_DEVICE_HALF_FP_CONFIG, 0x1033, cl_device_fp_config, "cl_khr_fp16") \
    ALIAS(image_pitch_alignment_khr, CL_DEVICE_IMAGE_PITCH_ALIGNMENT_KHR, 0x104A, cl_uint, "cl_khr_image2d_from_buffer") \
    ALIAS(image_base_address_alignment_khr, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT_KHR, 0x104B, cl_uint, "cl_khr_image2d_from_buffer") \
    ALIAS(il_version_khr, CL_DEVICE_IL_VERSION_KHR, 0x105B, std::string, "cl_khr_il_program") \
    ALIAS(numeric_version_khr, CL_DEVICE_NUMERIC_VERSION_KHR, 0x105E, clpp::version, "cl_khr_extended_versioning") \
    ROW(opencl_c_numeric_version_khr, CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR, 0x105F, clpp::version, "cl_khr_extended_versioning") \
    ALIAS(extensions_with_version_khr, CL_DEVICE_EXTENSIONS_WITH_VERSION_KHR, 0x1060, std::vector<clpp::name_version>, "cl_khr_extended_versioning") \
    ALIAS(ils_with_version_khr, CL_DEVICE_ILS_WITH_VERSION_KHR, 0x1061, std::vector<clpp::name_version>, "cl_khr_extended_versioning") \
    ALIAS(built_in_kernels_with_version_khr, CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION_KHR, 0x1062, std::vector<clpp::name_version>, "cl_khr_extended_versioning") \
    ALIAS(uuid_khr, CL_DEVICE_UUID_KHR, 0x106A, detail::uuid, "cl_khr_device_uuid") \
    ALIAS(driver_uuid_khr, CL_DRIVER_UUID_KHR, 0x106B, detail::uuid, "cl_khr_device_uuid") \
    ALIAS(luid_valid_khr, CL_DEVICE_LUID_VALID_KHR, 0x106C, bool, "cl_khr_device_uuid") \
    ALIAS(luid_khr, CL_DEVICE_LUID_KHR, 0x106D, detail::luid, "cl_khr_device_uuid") \
    ALIAS(node_mask_khr, CL_DEVICE_NODE_MASK_KHR, 0x106E, cl_uint, "cl_khr_device_uuid") \
    ALIAS(integer_dot_product_capabilities_khr, CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, 0x1073, cl_bitfield, "cl_khr_integer_dot_product") \
    ALIAS(integer_dot_product_acceleration_properties_8bit_khr, CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR, 0x1074, clpp::dot_product_acceleration, "cl_khr_integer_dot_product") \
    ALIAS(integer_dot_product_acceleration_properties_4x8bit_packed_khr, CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR, 0x1075, clpp::dot_product_acceleration, "cl_khr_integer_dot_product") \
    ROW(kernel_clock_capabilities_khr, CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, 0x1076, cl_bitfield, "cl_khr_kernel_clock") \
    ALIAS(spirv_extended_instruction_sets_khr, CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR, 0x12B9, std::vector<std::string>, "cl_khr_spirv_queries") \
    ALIAS(spirv_extensions_khr, CL_DEVICE_SPIRV_EXTENSIONS_KHR, 0x12BA, std::vector<std::string>, "cl_khr_spirv_queries") \
    ALIAS(spirv_capabilities_khr, CL_DEVICE_SPIRV_CAPABILITIES_KHR, 0x12BB, std::vector<cl_uint>, "cl_khr_spirv_queries") \
    ROW(terminate_capability_khr, CL_DEVICE_TERMINATE_CAPABILITY_KHR, 0x2031, cl_bitfield, "cl_khr_terminate_context") \
    ROW(max_named_barrier_count_khr, CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR, 0x2035, cl_uint, "cl_khr_subgroup_named_barrier") \
    ROW(semaphore_types_khr, CL_DEVICE_SEMAPHORE_TYPES_KHR, 0x204C, std::vector<cl_uint>, "cl_khr_semaphore") \
    ROW(semaphore_import_handle_types_khr, CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, 0x204D, std::vector<cl_uint>, "cl_khr_external_semaphore") \
    ROW(semaphore_export_handle_types_khr, CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, 0x204E, std::vector<cl_uint>, "cl_khr_external_semaphore") \
    ROW(external_memory_import_handle_types_khr, CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, 0x204F, std::vector<cl_uint>, "cl_khr_external_memory") \
    ROW(external_memory_import_assume_linear_images_handle_types_khr, CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR, 0x2052, std::vector<cl_uint>, "cl_khr_external_memory") \
    ROW(max_atomic_counters_ext, CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT, 0x4032, cl_uint, "cl_ext_atomic_counters_32") \
    ROW(parent_device_ext, CL_DEVICE_PARENT_DEVICE_EXT, 0x4054, clpp::device, "cl_ext_device_fission") \
    ROW(partition_types_ext, CL_DEVICE_PARTITION_TYPES_EXT, 0x4055, std::vector<cl_ulong>, "cl_ext_device_fission") \
    ROW(affinity_domains_ext, CL_DEVICE_AFFINITY_DOMAINS_EXT, 0x4056, std::vector<cl_ulong>, "cl_ext_device_fission") \
    ROW(reference_count_ext, CL_DEVICE_REFERENCE_COUNT_EXT, 0x4057, cl_uint, "cl_ext_device_fission") \
    ROW(partition_style_ext, CL_DEVICE_PARTITION_STYLE_EXT, 0x4058, std::vector<cl_ulong>, "cl_ext_device_fission") \
    ROW(spir_versions, CL_DEVICE_SPIR_VERSIONS, 0x40E0, std::string, "cl_khr_spir") \
    ROW(pci_bus_info_khr, CL_DEVICE_PCI_BUS_INFO_KHR, 0x410F, clpp::pci_bus_info, "cl_khr_pci_bus_info") \
    ROW(cxx_for_opencl_numeric_version_ext, CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT, 0x4230, clpp::version, "cl_ext_cxx_for_opencl") \
    ROW(single_fp_atomic_capabilities_ext, CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT, 0x4231, cl_bitfield, "cl_ext_float_atomics") \
    ROW(double_fp_atomic_capabilities_ext, CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT, 0x4232, cl_bitfield, "cl_ext_float_atomics") \
    ROW(half_fp_atomic_capabilities_ext, CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT, 0x4233, cl_bitfield, "cl_ext_float_atomics")
// clang-format on
