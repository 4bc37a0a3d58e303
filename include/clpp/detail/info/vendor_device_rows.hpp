// The queries that vendors' extensions add to devices. families.hpp explains the columns.
//
// NVIDIA's drivers answer 0x4007 to 0x400A, though the extension's text does not list them. AMD's
// text gives no types, so its rows have those of opencl.hpp and of AMD's runtime.
#pragma once

// clang-format off
#define CLPP_DETAIL_DEVICE_VENDOR_QUERIES(ROW, ALIAS) \
    ROW(compute_capability_major_nv, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, 0x4000, cl_uint, "cl_nv_device_attribute_query") \
    ROW(compute_capability_minor_nv, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, 0x4001, cl_uint, "cl_nv_device_attribute_query") \
    ROW(registers_per_block_nv, CL_DEVICE_REGISTERS_PER_BLOCK_NV, 0x4002, cl_uint, "cl_nv_device_attribute_query") \
    ROW(warp_size_nv, CL_DEVICE_WARP_SIZE_NV, 0x4003, cl_uint, "cl_nv_device_attribute_query") \
    ROW(gpu_overlap_nv, CL_DEVICE_GPU_OVERLAP_NV, 0x4004, bool, "cl_nv_device_attribute_query") \
    ROW(kernel_exec_timeout_nv, CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, 0x4005, bool, "cl_nv_device_attribute_query") \
    ROW(integrated_memory_nv, CL_DEVICE_INTEGRATED_MEMORY_NV, 0x4006, bool, "cl_nv_device_attribute_query") \
    ROW(attribute_async_engine_count_nv, CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV, 0x4007, cl_uint, "cl_nv_device_attribute_query") \
    ROW(pci_bus_id_nv, CL_DEVICE_PCI_BUS_ID_NV, 0x4008, cl_uint, "cl_nv_device_attribute_query") \
    ROW(pci_slot_id_nv, CL_DEVICE_PCI_SLOT_ID_NV, 0x4009, cl_uint, "cl_nv_device_attribute_query") \
    ROW(pci_domain_id_nv, CL_DEVICE_PCI_DOMAIN_ID_NV, 0x400A, cl_uint, "cl_nv_device_attribute_query") \
    ROW(preferred_work_group_size_amd, CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD, 0x4030, std::size_t, "cl_amd_device_attribute_query") \
    ROW(max_work_group_size_amd, CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD, 0x4031, std::size_t, "cl_amd_device_attribute_query") \
    ROW(preferred_constant_buffer_size_amd, CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD, 0x4033, std::size_t, "cl_amd_device_attribute_query") \
    ROW(pcie_id_amd, CL_DEVICE_PCIE_ID_AMD, 0x4034, cl_uint, "cl_amd_device_attribute_query") \
    ROW(profiling_timer_offset_amd, CL_DEVICE_PROFILING_TIMER_OFFSET_AMD, 0x4036, cl_ulong, "cl_amd_device_attribute_query") \
    ROW(topology_amd, CL_DEVICE_TOPOLOGY_AMD, 0x4037, clpp::topology_amd, "cl_amd_device_attribute_query") \
    ROW(board_name_amd, CL_DEVICE_BOARD_NAME_AMD, 0x4038, std::string, "cl_amd_device_attribute_query") \
    ROW(global_free_memory_amd, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD, 0x4039, detail::sizes2, "cl_amd_device_attribute_query") \
    ROW(simd_per_compute_unit_amd, CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD, 0x4040, cl_uint, "cl_amd_device_attribute_query") \
    ROW(simd_width_amd, CL_DEVICE_SIMD_WIDTH_AMD, 0x4041, cl_uint, "cl_amd_device_attribute_query") \
    ROW(simd_instruction_width_amd, CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD, 0x4042, cl_uint, "cl_amd_device_attribute_query") \
    ROW(wavefront_width_amd, CL_DEVICE_WAVEFRONT_WIDTH_AMD, 0x4043, cl_uint, "cl_amd_device_attribute_query") \
    ROW(global_mem_channels_amd, CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD, 0x4044, cl_uint, "cl_amd_device_attribute_query") \
    ROW(global_mem_channel_banks_amd, CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD, 0x4045, cl_uint, "cl_amd_device_attribute_query") \
    ROW(global_mem_channel_bank_width_amd, CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD, 0x4046, cl_uint, "cl_amd_device_attribute_query") \
    ROW(local_mem_size_per_compute_unit_amd, CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD, 0x4047, cl_uint, "cl_amd_device_attribute_query") \
    ROW(local_mem_banks_amd, CL_DEVICE_LOCAL_MEM_BANKS_AMD, 0x4048, cl_uint, "cl_amd_device_attribute_query") \
    ROW(thread_trace_supported_amd, CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD, 0x4049, bool, "cl_amd_device_attribute_query") \
    ROW(gfxip_major_amd, CL_DEVICE_GFXIP_MAJOR_AMD, 0x404A, cl_uint, "cl_amd_device_attribute_query") \
    ROW(gfxip_minor_amd, CL_DEVICE_GFXIP_MINOR_AMD, 0x404B, cl_uint, "cl_amd_device_attribute_query") \
    ROW(available_async_queues_amd, CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD, 0x404C, cl_uint, "cl_amd_device_attribute_query") \
    ROW(me_version_intel, CL_DEVICE_ME_VERSION_INTEL, 0x407E, cl_uint, "cl_intel_advanced_motion_estimation") \
    ROW(ext_mem_padding_in_bytes_qcom, CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM, 0x40A0, std::size_t, "cl_qcom_ext_host_ptr") \
    ROW(page_size_qcom, CL_DEVICE_PAGE_SIZE_QCOM, 0x40A1, std::size_t, "cl_qcom_ext_host_ptr") \
    ROW(svm_capabilities_arm, CL_DEVICE_SVM_CAPABILITIES_ARM, 0x40B6, cl_bitfield, "cl_arm_shared_virtual_memory") \
    ROW(compute_units_bitfield_arm, CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM, 0x40BF, cl_ulong, "cl_arm_core_id") \
    ROW(memory_capabilities_img, CL_DEVICE_MEMORY_CAPABILITIES_IMG, 0x40D8, cl_bitfield, "cl_img_mem_properties") \
    ROW(workgroup_protection_svm_capabilities_img, CL_DEVICE_WORKGROUP_PROTECTION_SVM_CAPABILITIES_IMG, 0x40DA, cl_bitfield, "cl_img_safety_mechanisms") \
    ROW(workgroup_protection_device_enqueue_capabilities_img, CL_DEVICE_WORKGROUP_PROTECTION_DEVICE_ENQUEUE_CAPABILITIES_IMG, 0x40DB, cl_bitfield, "cl_img_safety_mechanisms") \
    ROW(safety_mem_size_img, CL_DEVICE_SAFETY_MEM_SIZE_IMG, 0x40DC, cl_ulong, "cl_img_safety_mechanisms") \
    ROW(core_temperature_altera, CL_DEVICE_CORE_TEMPERATURE_ALTERA, 0x40F3, cl_int, "cl_altera_device_temperature") \
    ROW(simultaneous_interops_intel, CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL, 0x4104, std::vector<cl_uint>, "cl_intel_simultaneous_sharing") \
    ROW(num_simultaneous_interops_intel, CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL, 0x4105, cl_uint, "cl_intel_simultaneous_sharing") \
    ROW(sub_group_sizes_intel, CL_DEVICE_SUB_GROUP_SIZES_INTEL, 0x4108, std::vector<std::size_t>, "cl_intel_required_subgroup_size") \
    ROW(avc_me_version_intel, CL_DEVICE_AVC_ME_VERSION_INTEL, 0x410B, cl_uint, "cl_intel_device_side_avc_motion_estimation") \
    ROW(avc_me_supports_texture_sampler_use_intel, CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL, 0x410C, bool, "cl_intel_device_side_avc_motion_estimation") \
    ROW(avc_me_supports_preemption_intel, CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL, 0x410D, bool, "cl_intel_device_side_avc_motion_estimation") \
    ROW(planar_yuv_max_width_intel, CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL, 0x417E, std::size_t, "cl_intel_planar_yuv") \
    ROW(planar_yuv_max_height_intel, CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL, 0x417F, std::size_t, "cl_intel_planar_yuv") \
    ROW(queue_family_properties_intel, CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL, 0x418B, std::vector<clpp::queue_family_intel>, "cl_intel_command_queue_families") \
    ROW(host_mem_capabilities_intel, CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, 0x4190, cl_bitfield, "cl_intel_unified_shared_memory") \
    ROW(device_mem_capabilities_intel, CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, 0x4191, cl_bitfield, "cl_intel_unified_shared_memory") \
    ROW(single_device_shared_mem_capabilities_intel, CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, 0x4192, cl_bitfield, "cl_intel_unified_shared_memory") \
    ROW(cross_device_shared_mem_capabilities_intel, CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, 0x4193, cl_bitfield, "cl_intel_unified_shared_memory") \
    ROW(shared_system_mem_capabilities_intel, CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL, 0x4194, cl_bitfield, "cl_intel_unified_shared_memory") \
    ROW(job_slots_arm, CL_DEVICE_JOB_SLOTS_ARM, 0x41E0, cl_uint, "cl_arm_job_slot_selection") \
    ROW(scheduling_controls_capabilities_arm, CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM, 0x41E4, cl_bitfield, "cl_arm_scheduling_controls") \
    ROW(max_warp_count_arm, CL_DEVICE_MAX_WARP_COUNT_ARM, 0x41EA, cl_uint, "cl_arm_scheduling_controls") \
    ROW(supported_register_allocations_arm, CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM, 0x41EB, std::vector<cl_int>, "cl_arm_scheduling_controls") \
    ROW(controlled_termination_capabilities_arm, CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM, 0x41EE, cl_bitfield, "cl_arm_controlled_kernel_termination") \
    ROW(scheduling_controls_capabilities_img, CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_IMG, 0x4222, cl_bitfield, "cl_img_scheduling_controls") \
    ROW(ip_version_intel, CL_DEVICE_IP_VERSION_INTEL, 0x4250, clpp::version, "cl_intel_device_attribute_query") \
    ROW(id_intel, CL_DEVICE_ID_INTEL, 0x4251, cl_uint, "cl_intel_device_attribute_query") \
    ROW(num_slices_intel, CL_DEVICE_NUM_SLICES_INTEL, 0x4252, cl_uint, "cl_intel_device_attribute_query") \
    ROW(num_sub_slices_per_slice_intel, CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL, 0x4253, cl_uint, "cl_intel_device_attribute_query") \
    ROW(num_eus_per_sub_slice_intel, CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL, 0x4254, cl_uint, "cl_intel_device_attribute_query") \
    ROW(num_threads_per_eu_intel, CL_DEVICE_NUM_THREADS_PER_EU_INTEL, 0x4255, cl_uint, "cl_intel_device_attribute_query") \
    ROW(feature_capabilities_intel, CL_DEVICE_FEATURE_CAPABILITIES_INTEL, 0x4256, cl_bitfield, "cl_intel_device_attribute_query")
// clang-format on
