// The flags and enumerators in the answers of platforms and devices.
#pragma once

#include <clpp/query_row.hpp>

#include <array>

namespace clpp::detail::constants {

inline constexpr auto device_types = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_TYPE_DEFAULT"},
    {bit(1), "CL_DEVICE_TYPE_CPU"},
    {bit(2), "CL_DEVICE_TYPE_GPU"},
    {bit(3), "CL_DEVICE_TYPE_ACCELERATOR"},
    {bit(4), "CL_DEVICE_TYPE_CUSTOM"},
});

inline constexpr auto fp_configs = std::to_array<named_constant>({
    {bit(0), "CL_FP_DENORM"},
    {bit(1), "CL_FP_INF_NAN"},
    {bit(2), "CL_FP_ROUND_TO_NEAREST"},
    {bit(3), "CL_FP_ROUND_TO_ZERO"},
    {bit(4), "CL_FP_ROUND_TO_INF"},
    {bit(5), "CL_FP_FMA"},
    {bit(6), "CL_FP_SOFT_FLOAT"},
    {bit(7), "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"},
});

inline constexpr auto cache_types = std::to_array<named_constant>({
    {0x0, "CL_NONE"},
    {0x1, "CL_READ_ONLY_CACHE"},
    {0x2, "CL_READ_WRITE_CACHE"},
});

inline constexpr auto local_memory_types = std::to_array<named_constant>({
    {0x0, "CL_NONE"},
    {0x1, "CL_LOCAL"},
    {0x2, "CL_GLOBAL"},
});

inline constexpr auto execution_capabilities = std::to_array<named_constant>({
    {bit(0), "CL_EXEC_KERNEL"},
    {bit(1), "CL_EXEC_NATIVE_KERNEL"},
});

inline constexpr auto queue_properties = std::to_array<named_constant>({
    {bit(0), "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"},
    {bit(1), "CL_QUEUE_PROFILING_ENABLE"},
    {bit(2), "CL_QUEUE_ON_DEVICE"},
    {bit(3), "CL_QUEUE_ON_DEVICE_DEFAULT"},
});

inline constexpr auto partition_types = std::to_array<named_constant>({
    {0x0, "CL_NONE"},
    {0x1086, "CL_DEVICE_PARTITION_EQUALLY"},
    {0x1087, "CL_DEVICE_PARTITION_BY_COUNTS"},
    {0x1088, "CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN"},
    {0x4052, "CL_DEVICE_PARTITION_BY_NAMES_INTEL"},
});

inline constexpr auto partition_types_ext = std::to_array<named_constant>({
    {0x0, "CL_NONE"},
    {0x4050, "CL_DEVICE_PARTITION_EQUALLY_EXT"},
    {0x4051, "CL_DEVICE_PARTITION_BY_COUNTS_EXT"},
    {0x4052, "CL_DEVICE_PARTITION_BY_NAMES_EXT"},
    {0x4053, "CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT"},
});

inline constexpr auto affinity_domains = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_AFFINITY_DOMAIN_NUMA"},
    {bit(1), "CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE"},
    {bit(2), "CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE"},
    {bit(3), "CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE"},
    {bit(4), "CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE"},
    {bit(5), "CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE"},
});

inline constexpr auto affinity_domains_ext = std::to_array<named_constant>({
    {0x1, "CL_AFFINITY_DOMAIN_L1_CACHE_EXT"},
    {0x2, "CL_AFFINITY_DOMAIN_L2_CACHE_EXT"},
    {0x3, "CL_AFFINITY_DOMAIN_L3_CACHE_EXT"},
    {0x4, "CL_AFFINITY_DOMAIN_L4_CACHE_EXT"},
    {0x10, "CL_AFFINITY_DOMAIN_NUMA_EXT"},
    {0x100, "CL_AFFINITY_DOMAIN_NEXT_FISSIONABLE_EXT"},
});

inline constexpr auto svm_capabilities = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_SVM_COARSE_GRAIN_BUFFER"},
    {bit(1), "CL_DEVICE_SVM_FINE_GRAIN_BUFFER"},
    {bit(2), "CL_DEVICE_SVM_FINE_GRAIN_SYSTEM"},
    {bit(3), "CL_DEVICE_SVM_ATOMICS"},
});

inline constexpr auto atomic_capabilities = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_ATOMIC_ORDER_RELAXED"},
    {bit(1), "CL_DEVICE_ATOMIC_ORDER_ACQ_REL"},
    {bit(2), "CL_DEVICE_ATOMIC_ORDER_SEQ_CST"},
    {bit(3), "CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM"},
    {bit(4), "CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP"},
    {bit(5), "CL_DEVICE_ATOMIC_SCOPE_DEVICE"},
    {bit(6), "CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES"},
});

inline constexpr auto enqueue_capabilities = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_QUEUE_SUPPORTED"},
    {bit(1), "CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT"},
});

inline constexpr auto dot_product_inputs = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED"},
    {bit(1), "CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT"},
});

inline constexpr auto clock_scopes = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR"},
    {bit(1), "CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR"},
    {bit(2), "CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR"},
});

inline constexpr auto terminate_capabilities = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR"},
});

inline constexpr auto semaphore_types = std::to_array<named_constant>({
    {1, "CL_SEMAPHORE_TYPE_BINARY_KHR"},
});

inline constexpr auto semaphore_handles = std::to_array<named_constant>({
    {0x2055, "CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR"},
    {0x2056, "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR"},
    {0x2057, "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR"},
    {0x2058, "CL_SEMAPHORE_HANDLE_SYNC_FD_KHR"},
    {0x2059, "CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR"},
    {0x2068, "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_NAME_KHR"},
});

inline constexpr auto memory_handles = std::to_array<named_constant>({
    {0x2060, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR"},
    {0x2061, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR"},
    {0x2062, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR"},
    {0x2067, "CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR"},
    {0x2069, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_NAME_KHR"},
    {0x2070, "CL_EXTERNAL_MEMORY_HANDLE_ANDROID_HARDWARE_BUFFER_KHR"},
});

inline constexpr auto fp_atomics = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT"},
    {bit(1), "CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT"},
    {bit(2), "CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT"},
    {bit(16), "CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT"},
    {bit(17), "CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT"},
    {bit(18), "CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT"},
});

inline constexpr auto usm_capabilities_intel = std::to_array<named_constant>({
    {bit(0), "CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL"},
    {bit(1), "CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL"},
    {bit(2), "CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL"},
    {bit(3), "CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL"},
});

inline constexpr auto features_intel = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_FEATURE_FLAG_DP4A_INTEL"},
    {bit(1), "CL_DEVICE_FEATURE_FLAG_DPAS_INTEL"},
});

inline constexpr auto interops_intel = std::to_array<named_constant>({
    {0x2008, "CL_GL_CONTEXT_KHR"},
    {0x2009, "CL_EGL_DISPLAY_KHR"},
    {0x200A, "CL_GLX_DISPLAY_KHR"},
    {0x200B, "CL_WGL_HDC_KHR"},
    {0x200C, "CL_CGL_SHAREGROUP_KHR"},
    {0x2025, "CL_CONTEXT_ADAPTER_D3D9_KHR"},
    {0x2026, "CL_CONTEXT_ADAPTER_D3D9EX_KHR"},
    {0x2027, "CL_CONTEXT_ADAPTER_DXVA_KHR"},
    {0x4014, "CL_CONTEXT_D3D10_DEVICE_KHR"},
    {0x401D, "CL_CONTEXT_D3D11_DEVICE_KHR"},
    {0x4026, "CL_CONTEXT_D3D9_DEVICE_INTEL"},
    {0x4072, "CL_CONTEXT_D3D9EX_DEVICE_INTEL"},
    {0x4073, "CL_CONTEXT_DXVA_DEVICE_INTEL"},
    {0x4097, "CL_CONTEXT_VA_API_DISPLAY_INTEL"},
});

inline constexpr auto scheduling_controls_arm = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_SCHEDULING_KERNEL_BATCHING_ARM"},
    {bit(1), "CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_ARM"},
    {bit(2), "CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_MODIFIER_ARM"},
    {bit(3), "CL_DEVICE_SCHEDULING_DEFERRED_FLUSH_ARM"},
    {bit(4), "CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM"},
    {bit(5), "CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM"},
    {bit(6), "CL_DEVICE_SCHEDULING_COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM"},
    {bit(7), "CL_DEVICE_SCHEDULING_COMPUTE_UNIT_LIMIT_ARM"},
});

inline constexpr auto termination_capabilities_arm = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_CONTROLLED_TERMINATION_SUCCESS_ARM"},
    {bit(1), "CL_DEVICE_CONTROLLED_TERMINATION_FAILURE_ARM"},
    {bit(2), "CL_DEVICE_CONTROLLED_TERMINATION_QUERY_ARM"},
});

inline constexpr auto scheduling_controls_img = std::to_array<named_constant>({
    {bit(0), "CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_LINEAR_ORDER_IMG"},
    {bit(1), "CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_MORTON_ORDER_IMG"},
    {bit(2), "CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_TWOD_MORTON_ORDER_IMG"},
    {bit(3), "CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_THREED_MORTON_ORDER_IMG"},
    {bit(8), "CL_DEVICE_WORK_GROUP_ARBITRATION_ALGORITHM_TASK_DEMAND_IMG"},
    {bit(9), "CL_DEVICE_WORK_GROUP_ARBITRATION_ALGORITHM_ROUND_ROBIN_IMG"},
    {bit(10), "CL_DEVICE_WORK_GROUP_EXECUTE_COUNT_IMG"},
});

inline constexpr auto memory_capabilities_img = std::to_array<named_constant>({
    {bit(0), "CL_MEM_ALLOC_RELAX_REQUIREMENTS_IMG"},
    {bit(1), "CL_MEM_ALLOC_GPU_WRITE_COMBINE_IMG"},
    {bit(2), "CL_MEM_ALLOC_GPU_CACHED_IMG"},
    {bit(3), "CL_MEM_ALLOC_CPU_LOCAL_IMG"},
    {bit(4), "CL_MEM_ALLOC_GPU_LOCAL_IMG"},
    {bit(5), "CL_MEM_ALLOC_GPU_PRIVATE_IMG"},
});

} // namespace clpp::detail::constants
