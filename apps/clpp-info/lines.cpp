#include "lines.hpp"

#include <array>

namespace clpp_info {
namespace layout {
namespace {

using namespace style;

template <unsigned Major, unsigned Minor>
bool since(const subject& asked) {
    return asked.version >= clpp::version{Major, Minor};
}

template <unsigned Major, unsigned Minor>
bool before(const subject& asked) {
    return !since<Major, Minor>(asked);
}

template <unsigned Bit>
bool has_arm_control(const subject& asked) {
    return (asked.number_or_zero("CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM") >> Bit & 1U) !=
           0;
}

bool always(const subject& /*asked*/) { return true; }
bool never(const subject& /*asked*/) { return false; }

bool is_gpu(const subject& asked) {
    return (asked.number_or_zero("CL_DEVICE_TYPE") & CL_DEVICE_TYPE_GPU) != 0;
}
// AMD added queries to its extension without a way to tell; they came with OpenCL 2.0 drivers.
bool is_recent_gpu(const subject& asked) {
    return is_gpu(asked) && since<2, 0>(subject{asked.platform});
}
bool is_nvidia(const subject& asked) { return asked.has("cl_nv_device_attribute_query"); }

bool can_compile(const subject& asked) {
    return since<1, 1>(asked) && asked.number_or_zero("CL_DEVICE_COMPILER_AVAILABLE") != 0;
}
bool can_partition(const subject& asked) {
    return since<1, 2>(asked) || asked.has("cl_ext_device_fission");
}

bool has_doubles(const subject& asked) { return !fp64_extension(asked).empty(); }
bool has_usm(const subject& asked) { return asked.has("cl_intel_unified_shared_memory"); }
bool has_images(const subject& asked) {
    return asked.number_or_zero("CL_DEVICE_IMAGE_SUPPORT") != 0;
}
bool has_cache(const subject& asked) {
    return asked.number_or_zero("CL_DEVICE_GLOBAL_MEM_CACHE_TYPE") != CL_NONE;
}
bool has_local_memory(const subject& asked) {
    return asked.number_or_zero("CL_DEVICE_LOCAL_MEM_TYPE") != CL_NONE;
}

bool has_peers(const subject& asked) {
    try {
        return amd_peer_count(asked, "").numbers.at(0) != 0;
    } catch (const failure&) {
        return false;
    }
}

// clang-format off
constexpr auto of_platform = std::to_array<line>({
    {"CL_PLATFORM_NAME", "Platform Name"},
    {"CL_PLATFORM_VENDOR", "Platform Vendor"},
    {"CL_PLATFORM_VERSION", "Platform Version"},
    {"CL_PLATFORM_PROFILE", "Platform Profile"},
    {"CL_PLATFORM_EXTENSIONS", "Platform Extensions"},
    {"CL_PLATFORM_EXTENSIONS_WITH_VERSION", "Platform Extensions with Version"},
    {"CL_PLATFORM_NUMERIC_VERSION", "Platform Numeric Version"},
    {"CL_PLATFORM_ICD_SUFFIX_KHR", "Platform Extensions function suffix"},
    {"CL_PLATFORM_MAX_KEYS_AMD", "Platform Max metadata object keys (AMD)", amd_max_keys, always, "", "cl_amd_object_metadata"},
    {"CL_PLATFORM_HOST_TIMER_RESOLUTION", "Platform Host timer resolution", plain, always, "ns"},
    {"CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", "Platform External memory handle types"},
    {"CL_PLATFORM_SEMAPHORE_TYPES_KHR", "Platform Semaphore types"},
    {"CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", "Platform External semaphore import types"},
    {"CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", "Platform External semaphore export types"},
});

constexpr auto of_device = std::to_array<line>({
    {"CL_DEVICE_NAME", "Device Name"},
    {"CL_DEVICE_VENDOR", "Device Vendor"},
    {"CL_DEVICE_VENDOR_ID", "Device Vendor ID", hexadecimal},
    {"CL_DEVICE_VERSION", "Device Version"},
    {"CL_DEVICE_UUID_KHR", "Device UUID"},
    {"CL_DRIVER_UUID_KHR", "Driver UUID"},
    {"CL_DEVICE_LUID_VALID_KHR", "Valid Device LUID"},
    {"CL_DEVICE_LUID_KHR", "Device LUID"},
    {"CL_DEVICE_NODE_MASK_KHR", "Device Node Mask", hexadecimal},
    {"CL_DEVICE_NUMERIC_VERSION", "Device Numeric Version"},
    {"CL_DRIVER_VERSION", "Driver Version"},
    {"CL_DEVICE_OPENCL_C_VERSION", "Device OpenCL C Version"},
    {"CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR", "Device OpenCL C Numeric Version"},
    {"CL_DEVICE_OPENCL_C_ALL_VERSIONS", "Device OpenCL C all versions"},
    {"CL_DEVICE_OPENCL_C_FEATURES", "Device OpenCL C features"},
    {"CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT", "Device C++ for OpenCL Numeric Version"},
    {"CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED", "Latest conformance test passed"},
    {"CL_DEVICE_TYPE", "Device Type", device_type},
    {"CL_DEVICE_BOARD_NAME_AMD", "Device Board Name (AMD)"},
    {"CL_DEVICE_PCIE_ID_AMD", "Device PCI-e ID (AMD)", hexadecimal, is_gpu},
    {"CL_DEVICE_TOPOLOGY_AMD", "Device Topology (AMD)"},
    {"", "Device Topology (NV)", nvidia_topology, is_nvidia},
    {"CL_DEVICE_PCI_BUS_ID_NV"},
    {"CL_DEVICE_PCI_SLOT_ID_NV"},
    {"CL_DEVICE_PCI_DOMAIN_ID_NV"},
    {"CL_DEVICE_PCI_BUS_INFO_KHR", "Device PCI bus info (KHR)"},
    {"CL_DEVICE_PROFILE", "Device Profile"},
    {"CL_DEVICE_AVAILABLE", "Device Available"},
    {"CL_DEVICE_COMPILER_AVAILABLE", "Compiler Available"},
    {"CL_DEVICE_LINKER_AVAILABLE", "Linker Available"},

    {"CL_DEVICE_MAX_COMPUTE_UNITS", "Max compute units"},
    {"CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM", "Available core IDs (ARM)", bit_ranges, since<1, 2>},
    {"CL_DEVICE_JOB_SLOTS_ARM", "Available job slots (ARM)", bit_ranges},
    {"CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD", "SIMD per compute unit (AMD)", plain, is_gpu},
    {"CL_DEVICE_SIMD_WIDTH_AMD", "SIMD width (AMD)", plain, is_gpu},
    {"CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD", "SIMD instruction width (AMD)", plain, is_gpu},
    {"CL_DEVICE_MAX_CLOCK_FREQUENCY", "Max clock frequency", plain, always, "MHz"},
    {"CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", "Compute Capability (NV)", major_minor},
    {"CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV"},
    {"CL_DEVICE_GFXIP_MAJOR_AMD", "Graphics IP (AMD)", major_minor, is_gpu},
    {"CL_DEVICE_GFXIP_MINOR_AMD", "", plain, is_gpu},
    {"CL_DEVICE_IP_VERSION_INTEL", "Device IP (Intel)", plain, is_gpu},
    {"CL_DEVICE_ID_INTEL", "Device ID (Intel)", plain, is_gpu},
    {"CL_DEVICE_NUM_SLICES_INTEL", "Slices (Intel)", plain, is_gpu},
    {"CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL", "Sub-slices per slice (Intel)", plain, is_gpu},
    {"CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL", "EUs per sub-slice (Intel)", plain, is_gpu},
    {"CL_DEVICE_NUM_THREADS_PER_EU_INTEL", "Threads per EU (Intel)", plain, is_gpu},
    {"CL_DEVICE_FEATURE_CAPABILITIES_INTEL", "Feature capabilities (Intel)", plain, is_gpu},
    {"CL_DEVICE_CORE_TEMPERATURE_ALTERA", "Core Temperature (Altera)", plain, always, " C"},

    {"", "Device Partition", partition_heading, can_partition},
    {"CL_DEVICE_PARTITION_MAX_SUB_DEVICES", "  Max number of sub-devices"},
    {"CL_DEVICE_PARTITION_PROPERTIES", "  Supported partition types"},
    {"CL_DEVICE_PARTITION_AFFINITY_DOMAIN", "  Supported affinity domains"},
    {"CL_DEVICE_PARTITION_TYPES_EXT", "  Supported partition types (ext)"},
    {"CL_DEVICE_AFFINITY_DOMAINS_EXT", "  Supported affinity domains (ext)"},

    {"CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", "Max work item dimensions"},
    {"CL_DEVICE_MAX_WORK_ITEM_SIZES", "Max work item sizes", dimensions},
    {"CL_DEVICE_MAX_WORK_GROUP_SIZE", "Max work group size"},
    {"CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD", "Preferred work group size (AMD)", plain, is_recent_gpu},
    {"CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD", "Max work group size (AMD)", plain, is_recent_gpu},
    {"CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", "Preferred work group size multiple (device)"},
    {"CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", "Preferred work group size multiple (kernel)", work_group_multiple, can_compile},
    {"CL_DEVICE_WARP_SIZE_NV", "Warp size (NV)"},
    {"CL_DEVICE_WAVEFRONT_WIDTH_AMD", "Wavefront width (AMD)", plain, is_gpu},
    {"CL_DEVICE_MAX_NUM_SUB_GROUPS", "Max sub-groups per work group"},
    {"CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR", "Max named sub-group barriers"},
    {"CL_DEVICE_SUB_GROUP_SIZES_INTEL", "Sub-group sizes (Intel)"},

    {"", "Preferred / native vector sizes", heading},
    {"CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR", "  char", vector_widths},
    {"CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR"},
    {"CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT", "  short", vector_widths},
    {"CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT"},
    {"CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT", "  int", vector_widths},
    {"CL_DEVICE_NATIVE_VECTOR_WIDTH_INT"},
    {"CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG", "  long", vector_widths},
    {"CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG"},
    {"CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF", "  half", vector_widths},
    {"CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF"},
    {"CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT", "  float", vector_widths},
    {"CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT"},
    {"CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE", "  double", vector_widths},
    {"CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE"},
    {"", "Half-precision Floating-point support", half_precision},
    {"CL_DEVICE_HALF_FP_CONFIG", "", fp_flags},
    {"", "Single-precision Floating-point support", single_precision},
    {"CL_DEVICE_SINGLE_FP_CONFIG", "", fp_flags},
    {"", "Double-precision Floating-point support", double_precision},
    {"CL_DEVICE_DOUBLE_FP_CONFIG", "", fp_flags, has_doubles, "", "cl_khr_fp64"},
    {"", "Address bits", address_space},
    {"CL_DEVICE_ADDRESS_BITS"},
    {"CL_DEVICE_ENDIAN_LITTLE"},

    {"CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", "External memory handle types"},
    {"CL_DEVICE_SEMAPHORE_TYPES_KHR", "Semaphore types"},
    {"CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", "External semaphore import types"},
    {"CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", "External semaphore export types"},

    {"CL_DEVICE_GLOBAL_MEM_SIZE", "Global memory size", bytes},
    {"CL_DEVICE_GLOBAL_FREE_MEMORY_AMD", "Global free memory (AMD)", kibibytes, is_gpu},
    {"CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD", "Global memory channels (AMD)", plain, is_gpu},
    {"CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD", "Global memory banks per channel (AMD)", plain, is_gpu},
    {"CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD", "Global memory bank width (AMD)", plain, is_gpu, " bytes"},
    {"CL_DEVICE_ERROR_CORRECTION_SUPPORT", "Error Correction support"},
    {"CL_DEVICE_MAX_MEM_ALLOC_SIZE", "Max memory allocation", bytes},
    {"CL_DEVICE_HOST_UNIFIED_MEMORY", "Unified memory for Host and Device"},
    {"CL_DEVICE_INTEGRATED_MEMORY_NV", "Integrated memory (NV)"},
    {"CL_DEVICE_SVM_CAPABILITIES", "Shared Virtual Memory (SVM) capabilities", svm_checklist, always, "", "cl_amd_svm"},
    {"CL_DEVICE_SVM_CAPABILITIES_ARM", "Shared Virtual Memory (SVM) capabilities (ARM)", checklist},
    {"", "Unified Shared Memory (USM)", heading, has_usm, "(cl_intel_unified_shared_memory)"},
    {"CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL", "Host USM capabilities (Intel)"},
    {"CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL", "Device USM capabilities (Intel)"},
    {"CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL", "Single-Device USM caps (Intel)"},
    {"CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL", "Cross-Device USM caps (Intel)"},
    {"CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL", "Shared System USM caps (Intel)"},
    {"CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE", "Minimum alignment for any data type", plain, always, " bytes"},
    {"CL_DEVICE_MEM_BASE_ADDR_ALIGN", "Alignment of base address", bits},
    {"CL_DEVICE_PAGE_SIZE_QCOM", "Page size (QCOM)", plain, always, " bytes"},
    {"CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM", "External memory padding (QCOM)", plain, always, " bytes"},
    {"", "Preferred alignment for atomics", heading, since<2, 0>},
    {"CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT", "  SVM", plain, always, " bytes"},
    {"CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT", "  Global", plain, always, " bytes"},
    {"CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT", "  Local", plain, always, " bytes"},
    {"CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES", "Atomic memory capabilities"},
    {"CL_DEVICE_ATOMIC_FENCE_CAPABILITIES", "Atomic fence capabilities"},
    {"CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", "Max size for global variable", bytes},
    {"CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE", "Preferred total size of global vars", bytes},
    {"CL_DEVICE_GLOBAL_MEM_CACHE_TYPE", "Global Memory cache type"},
    {"CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", "Global Memory cache size", bytes, has_cache},
    {"CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", "Global Memory cache line size", plain, has_cache, " bytes"},

    {"CL_DEVICE_IMAGE_SUPPORT", "Image support"},
    {"CL_DEVICE_MAX_SAMPLERS", "  Max number of samplers per kernel", plain, has_images},
    {"CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", "  Max size for 1D images from buffer", plain, has_images, " pixels"},
    {"CL_DEVICE_IMAGE_MAX_ARRAY_SIZE", "  Max 1D or 2D image array size", plain, has_images, " images"},
    {"CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT", "  Base address alignment for 2D image buffers", plain, has_images, " bytes"},
    {"CL_DEVICE_IMAGE_PITCH_ALIGNMENT", "  Pitch alignment for 2D image buffers", plain, has_images, " pixels"},
    {"CL_DEVICE_IMAGE2D_MAX_HEIGHT", "  Max 2D image size", image_size, has_images, " pixels"},
    {"CL_DEVICE_IMAGE2D_MAX_WIDTH", "", plain, has_images},
    {"CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL", "  Max planar YUV image size", image_size, always, " pixels"},
    {"CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL"},
    {"CL_DEVICE_IMAGE3D_MAX_HEIGHT", "  Max 3D image size", image_size, has_images, " pixels"},
    {"CL_DEVICE_IMAGE3D_MAX_WIDTH", "", plain, has_images},
    {"CL_DEVICE_IMAGE3D_MAX_DEPTH", "", plain, has_images},
    {"CL_DEVICE_MAX_READ_IMAGE_ARGS", "  Max number of read image args", plain, has_images},
    {"CL_DEVICE_MAX_WRITE_IMAGE_ARGS", "  Max number of write image args", plain, has_images},
    {"CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS", "  Max number of read/write image args", plain, has_images},

    {"CL_DEVICE_PIPE_SUPPORT", "Pipe support"},
    {"CL_DEVICE_MAX_PIPE_ARGS", "Max number of pipe args"},
    {"CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS", "Max active pipe reservations"},
    {"CL_DEVICE_PIPE_MAX_PACKET_SIZE", "Max pipe packet size", bytes},

    {"CL_DEVICE_LOCAL_MEM_TYPE", "Local memory type"},
    {"CL_DEVICE_LOCAL_MEM_SIZE", "Local memory size", bytes, has_local_memory},
    {"CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD", "Local memory size per CU (AMD)", bytes, is_gpu},
    {"CL_DEVICE_LOCAL_MEM_BANKS_AMD", "Local memory banks (AMD)", plain, is_gpu},
    {"CL_DEVICE_REGISTERS_PER_BLOCK_NV", "Registers per block (NV)"},
    {"CL_DEVICE_MAX_CONSTANT_ARGS", "Max number of constant args"},
    {"CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", "Max constant buffer size", bytes},
    {"CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD", "Preferred constant buffer size (AMD)", bytes, is_recent_gpu},
    {"CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT", "Generic address space support"},
    {"CL_DEVICE_MAX_PARAMETER_SIZE", "Max size of kernel argument", bytes},
    {"CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT", "Max number of atomic counters", plain, always, "", "cl_ext_atomic_counters_64"},

    {"CL_DEVICE_QUEUE_PROPERTIES", "Queue properties", queue_checklist, before<2, 0>},
    {"CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", "Queue properties (on host)", queue_checklist, since<2, 0>},
    {"CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES", "Device enqueue capabilities"},
    {"CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", "Queue properties (on device)", queue_checklist},
    {"CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE", "  Preferred size", bytes},
    {"CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE", "  Max size", bytes},
    {"CL_DEVICE_MAX_ON_DEVICE_QUEUES", "Max queues on device"},
    {"CL_DEVICE_MAX_ON_DEVICE_EVENTS", "Max events on device"},
    {"CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL", "Device queue families"},
    {"CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR", "Command buffer capabilities", command_buffer_capabilities, always, "", "cl_khr_command_buffer"},
    {"CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR", "  Required queue properties for command buffer", command_buffer_queue_properties, always, "", "cl_khr_command_buffer"},
    {"CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR", "Mutable dispatch capabilities", mutable_dispatch_capabilities, never},
    {"CL_DEVICE_TERMINATE_CAPABILITY_KHR_1x", "Terminate capability (1.2 define)", old_terminate_capability, always, "", "cl_khr_terminate_context"},
    {"CL_DEVICE_TERMINATE_CAPABILITY_KHR", "Terminate capability (2.x and later)"},
    {"CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM", "Controlled termination caps. (ARM)"},

    {"CL_DEVICE_PREFERRED_INTEROP_USER_SYNC", "Prefer user sync for interop"},
    {"CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL", "Number of simultaneous interops (Intel)"},
    {"CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL", "Simultaneous interops", interop_groups},
    {"CL_DEVICE_NUM_P2P_DEVICES_AMD", "Number of P2P devices (AMD)", amd_peer_count, always, "", "cl_amd_copy_buffer_p2p"},
    {"CL_DEVICE_P2P_DEVICES_AMD", "P2P devices (AMD)", amd_peers, has_peers, "", "cl_amd_copy_buffer_p2p"},
    {"CL_DEVICE_PROFILING_TIMER_RESOLUTION", "Profiling timer resolution", plain, always, "ns"},
    {"CL_DEVICE_PROFILING_TIMER_OFFSET_AMD", "Profiling timer offset since Epoch (AMD)", date},

    {"CL_DEVICE_EXECUTION_CAPABILITIES", "Execution capabilities", checklist},
    {"CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT", "  Non-uniform work-groups"},
    {"CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT", "  Work-group collective functions"},
    {"CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS", "  Sub-group independent forward progress"},
    {"CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD", "  Thread trace supported (AMD)", plain, is_gpu},
    {"CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV", "  Kernel execution timeout (NV)"},
    {"CL_DEVICE_GPU_OVERLAP_NV", "  Concurrent copy and kernel execution (NV)"},
    {"CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV", "    Number of async copy engines"},
    {"CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD", "  Number of async queues (AMD)", plain, is_recent_gpu},
    {"CL_DEVICE_MAX_REAL_TIME_COMPUTE_QUEUES_AMD", "  Max real-time compute queues (AMD)", amd_real_time_queues, is_recent_gpu, "", "cl_amd_device_attribute_query"},
    {"CL_DEVICE_MAX_REAL_TIME_COMPUTE_UNITS_AMD", "  Max real-time compute units (AMD)", amd_real_time_units, is_recent_gpu, "", "cl_amd_device_attribute_query"},
    {"CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM", "  Scheduling controls (ARM)"},
    {"CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM", "  Supported reg allocs (ARM)", plain, has_arm_control<4>},
    {"CL_DEVICE_MAX_WARP_COUNT_ARM", "  Max warps/CU (ARM)", plain, has_arm_control<5>},
    {"CL_DEVICE_IL_VERSION", "  IL version"},
    {"CL_DEVICE_ILS_WITH_VERSION", "  ILs with version"},
    {"CL_DEVICE_SPIR_VERSIONS", "  SPIR versions"},
    {"CL_DEVICE_PRINTF_BUFFER_SIZE", "printf() buffer size", bytes},
    {"CL_DEVICE_BUILT_IN_KERNELS", "Built-in kernels"},
    {"CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION", "Built-in kernels with version"},
    {"CL_DEVICE_ME_VERSION_INTEL", "Motion Estimation accelerator version (Intel)"},
    {"CL_DEVICE_AVC_ME_VERSION_INTEL", "  Device-side AVC Motion Estimation version"},
    {"CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL", "    Supports texture sampler use"},
    {"CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL", "    Supports preemption"},
    {"CL_DEVICE_EXTENSIONS", "Device Extensions"},
    {"CL_DEVICE_EXTENSIONS_WITH_VERSION", "Device Extensions with Version"},
});
// clang-format on

} // namespace
} // namespace layout

const std::span<const line> platform_lines = layout::of_platform;
const std::span<const line> device_lines = layout::of_device;

} // namespace clpp_info
