#include "wording.hpp"

#include <array>

namespace clpp_info {
namespace {

struct translation {
    std::string_view from;
    std::string_view to;
};

constexpr auto words = std::to_array<translation>({
    {"CL_NONE", "None"},

    {"CL_DEVICE_TYPE_DEFAULT", "Default"},
    {"CL_DEVICE_TYPE_CPU", "CPU"},
    {"CL_DEVICE_TYPE_GPU", "GPU"},
    {"CL_DEVICE_TYPE_ACCELERATOR", "Accelerator"},
    {"CL_DEVICE_TYPE_CUSTOM", "Custom"},

    {"CL_DEVICE_PARTITION_EQUALLY", "equally"},
    {"CL_DEVICE_PARTITION_BY_COUNTS", "by counts"},
    {"CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN", "by affinity domain"},
    {"CL_DEVICE_PARTITION_BY_NAMES_INTEL", "by names (Intel)"},
    {"CL_DEVICE_PARTITION_EQUALLY_EXT", "equally"},
    {"CL_DEVICE_PARTITION_BY_COUNTS_EXT", "by counts"},
    {"CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT", "by affinity domain"},
    {"CL_DEVICE_PARTITION_BY_NAMES_EXT", "by names (Intel)"},

    {"CL_DEVICE_AFFINITY_DOMAIN_NUMA", "NUMA"},
    {"CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE", "L1 cache"},
    {"CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE", "L2 cache"},
    {"CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE", "L3 cache"},
    {"CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE", "L4 cache"},
    {"CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE", "next partitionable"},
    {"CL_AFFINITY_DOMAIN_NUMA_EXT", "NUMA"},
    {"CL_AFFINITY_DOMAIN_L1_CACHE_EXT", "L1 cache"},
    {"CL_AFFINITY_DOMAIN_L2_CACHE_EXT", "L2 cache"},
    {"CL_AFFINITY_DOMAIN_L3_CACHE_EXT", "L3 cache"},
    {"CL_AFFINITY_DOMAIN_L4_CACHE_EXT", "L4 cache"},
    {"CL_AFFINITY_DOMAIN_NEXT_FISSIONABLE_EXT", "next fissionable"},

    {"CL_FP_DENORM", "Denormals"},
    {"CL_FP_INF_NAN", "Infinity and NANs"},
    {"CL_FP_ROUND_TO_NEAREST", "Round to nearest"},
    {"CL_FP_ROUND_TO_ZERO", "Round to zero"},
    {"CL_FP_ROUND_TO_INF", "Round to infinity"},
    {"CL_FP_FMA", "IEEE754-2008 fused multiply-add"},
    {"CL_FP_SOFT_FLOAT", "Support is emulated in software"},
    {"CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT", "Correctly-rounded divide and sqrt operations"},

    {"CL_LOCAL", "Local"},
    {"CL_GLOBAL", "Global"},
    {"CL_READ_ONLY_CACHE", "Read-Only"},
    {"CL_READ_WRITE_CACHE", "Read/Write"},
    {"CL_DEVICE_SVM_COARSE_GRAIN_BUFFER", "Coarse-grained buffer sharing"},
    {"CL_DEVICE_SVM_FINE_GRAIN_BUFFER", "Fine-grained buffer sharing"},
    {"CL_DEVICE_SVM_FINE_GRAIN_SYSTEM", "Fine-grained system sharing"},
    {"CL_DEVICE_SVM_ATOMICS", "Atomics"},
    {"CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL", "USM access"},
    {"CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL", "USM atomic access"},
    {"CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL", "USM concurrent access"},
    {"CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL", "USM concurrent atomic access"},

    {"CL_DEVICE_ATOMIC_ORDER_RELAXED", "relaxed"},
    {"CL_DEVICE_ATOMIC_ORDER_ACQ_REL", "acquire/release"},
    {"CL_DEVICE_ATOMIC_ORDER_SEQ_CST", "sequentially-consistent"},
    {"CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM", "work-item scope"},
    {"CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP", "work-group scope"},
    {"CL_DEVICE_ATOMIC_SCOPE_DEVICE", "device scope"},
    {"CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES", "all-devices scope"},

    {"CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR", "Opaque FD"},
    {"CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR", "Opaque Win32"},
    {"CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR", "Opaque Win32 KMT"},
    {"CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR", "DMA buffer"},
    {"CL_SEMAPHORE_TYPE_BINARY_KHR", "Binary"},
    {"CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR", "Opaque FD"},
    {"CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR", "Opaque Win32"},
    {"CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR", "Opaque Win32 KMT"},
    {"CL_SEMAPHORE_HANDLE_SYNC_FD_KHR", "Sync FD"},
    {"CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR", "D3D12 Fence"},

    {"CL_EXEC_KERNEL", "Run OpenCL kernels"},
    {"CL_EXEC_NATIVE_KERNEL", "Run native kernels"},
    {"CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE", "Out-of-order execution"},
    {"CL_QUEUE_PROFILING_ENABLE", "Profiling"},
    {"CL_DEVICE_QUEUE_SUPPORTED", "supported"},
    {"CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT", "replaceable default queue"},
    {"CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR", "kernel printf"},
    {"CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR", "device side enqueue"},
    {"CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR", "simultaneous use"},
    {"CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR", "out of order"},
    {"CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR", "Global Offset"},
    {"CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR", "Global Size"},
    {"CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR", "Local Size"},
    {"CL_MUTABLE_DISPATCH_ARGUMENTS_KHR", "Arguments"},
    {"CL_MUTABLE_DISPATCH_EXEC_INFO_KHR", "Exec Info"},
    {"CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR", "Context"},

    {"CL_DEVICE_CONTROLLED_TERMINATION_SUCCESS_ARM", "Controlled Success"},
    {"CL_DEVICE_CONTROLLED_TERMINATION_FAILURE_ARM", "Controlled Failure"},
    {"CL_DEVICE_CONTROLLED_TERMINATION_QUERY_ARM", "Query"},
    {"CL_DEVICE_SCHEDULING_KERNEL_BATCHING_ARM", "Kernel batching"},
    {"CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_ARM", "Work-group batch size"},
    {"CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_MODIFIER_ARM", "Work-group batch size modifier"},
    {"CL_DEVICE_SCHEDULING_DEFERRED_FLUSH_ARM", "Deferred flush"},
    {"CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM", "Register allocation"},
    {"CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM", "Warp throttling"},
    {"CL_DEVICE_SCHEDULING_COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM", "Compute unit batch queue size"},
    {"CL_DEVICE_FEATURE_FLAG_DP4A_INTEL", "DP4A"},
    {"CL_DEVICE_FEATURE_FLAG_DPAS_INTEL", "DPAS"},

    {"CL_QUEUE_CAPABILITY_CREATE_SINGLE_QUEUE_EVENTS_INTEL", "create single-queue events"},
    {"CL_QUEUE_CAPABILITY_CREATE_CROSS_QUEUE_EVENTS_INTEL", "create cross-queue events"},
    {"CL_QUEUE_CAPABILITY_SINGLE_QUEUE_EVENT_WAIT_LIST_INTEL", "single-queue wait list"},
    {"CL_QUEUE_CAPABILITY_CROSS_QUEUE_EVENT_WAIT_LIST_INTEL", "cross-queue wait list"},
    {"CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_INTEL", "transfer buffer"},
    {"CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_RECT_INTEL", "transfer buffer rect"},
    {"CL_QUEUE_CAPABILITY_MAP_BUFFER_INTEL", "map buffer"},
    {"CL_QUEUE_CAPABILITY_FILL_BUFFER_INTEL", "fill buffer"},
    {"CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_INTEL", "transfer image"},
    {"CL_QUEUE_CAPABILITY_MAP_IMAGE_INTEL", "map image"},
    {"CL_QUEUE_CAPABILITY_FILL_IMAGE_INTEL", "fill image"},
    {"CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_IMAGE_INTEL", "transfer buffer to image"},
    {"CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_BUFFER_INTEL", "transfer image to buffer"},
    {"CL_QUEUE_CAPABILITY_MARKER_INTEL", "marker enqueue"},
    {"CL_QUEUE_CAPABILITY_BARRIER_INTEL", "barrier enqueue"},
    {"CL_QUEUE_CAPABILITY_KERNEL_INTEL", "kernel enqueue"},
    {"CL_QUEUE_NO_SYNC_OPERATIONS_INTEL", "no sync operations"},

    {"CL_GL_CONTEXT_KHR", "GL"},
    {"CL_EGL_DISPLAY_KHR", "EGL"},
    {"CL_GLX_DISPLAY_KHR", "GLX"},
    {"CL_WGL_HDC_KHR", "WGL"},
    {"CL_CGL_SHAREGROUP_KHR", "CGL"},
    {"CL_CONTEXT_ADAPTER_D3D9_KHR", "D3D9 (KHR)"},
    {"CL_CONTEXT_ADAPTER_D3D9EX_KHR", "D3D9Ex (KHR)"},
    {"CL_CONTEXT_ADAPTER_DXVA_KHR", "DXVA (KHR)"},
    {"CL_CONTEXT_D3D10_DEVICE_KHR", "D3D10"},
    {"CL_CONTEXT_D3D11_DEVICE_KHR", "D3D11"},
    {"CL_CONTEXT_D3D9_DEVICE_INTEL", "D3D9 (INTEL)"},
    {"CL_CONTEXT_D3D9EX_DEVICE_INTEL", "D3D9Ex (INTEL)"},
    {"CL_CONTEXT_DXVA_DEVICE_INTEL", "DXVA (INTEL)"},
    {"CL_CONTEXT_VA_API_DISPLAY_INTEL", "VA-API"},
});

constexpr auto keys_by_prefix = std::to_array<translation>({
    {"CL_DEVICE_TYPE_", "type"},
    {"CL_EXEC_", "type"},
    {"CL_FP_", "config"},
    {"CL_DEVICE_AFFINITY_", "domain"},
    {"CL_QUEUE_OUT_OF_ORDER_", "queue_prop"},
    {"CL_DEVICE_TERMINATE_", "terminate"},
    {"CL_DEVICE_CONTROLLED_TERMINATION_", "terminate"},
    {"CL_DEVICE_FEATURE_FLAG_", "features_intel"},
    {"CL_DEVICE_SCHEDULING_", "scheduling controls"},
});

} // namespace

std::string wording(std::string_view constant) {
    for (const auto& [name, word] : words) {
        if (name == constant) {
            return std::string{word};
        }
    }
    return std::string{constant};
}

std::string_view flags_key(std::string_view flag) {
    for (const auto& [prefix, key] : keys_by_prefix) {
        if (flag.starts_with(prefix)) {
            return key;
        }
    }
    return "capabilities";
}

} // namespace clpp_info
