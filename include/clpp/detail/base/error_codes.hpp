// Every error code of the OpenCL registry, as literals so that old headers serve too.
#pragma once

#include <clpp/detail/base/opencl.hpp>

namespace clpp::detail {

struct error_code {
    cl_int value;
    const char* name;
    const char* meaning = nullptr; ///< An explanation, for a code whose name is not enough.
};

// Where several extensions share a value, the Khronos name stands.
// NOLINTNEXTLINE(*-avoid-c-arrays): the rows count themselves.
inline constexpr error_code error_codes[] = {
    {0, "CL_SUCCESS"},
    {-1, "CL_DEVICE_NOT_FOUND", "no device is of the requested type"},
    {-2, "CL_DEVICE_NOT_AVAILABLE", "the device is not available at present"},
    {-3, "CL_COMPILER_NOT_AVAILABLE", "the device has no compiler"},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE", "the device could not allocate the memory"},
    {-5, "CL_OUT_OF_RESOURCES",
     "the device ran out of resources, or an earlier kernel accessed memory out of bounds or ran "
     "so long that the system's watchdog reset the GPU"},
    {-6, "CL_OUT_OF_HOST_MEMORY", "the driver ran out of host memory"},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE",
     "times exist only for finished commands of a queue made with CL_QUEUE_PROFILING_ENABLE"},
    {-8, "CL_MEM_COPY_OVERLAP", "the source and the destination overlap"},
    {-9, "CL_IMAGE_FORMAT_MISMATCH", "the images have different formats"},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED", "no device of the context supports the image format"},
    {-11, "CL_BUILD_PROGRAM_FAILURE", "the program does not build"},
    {-12, "CL_MAP_FAILURE", "the region could not be mapped into host memory"},
    {-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET", "the offset of a slice is not aligned for the device"},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
     "a command that this one waits for has failed"},
    {-15, "CL_COMPILE_PROGRAM_FAILURE", "the program does not compile"},
    {-16, "CL_LINKER_NOT_AVAILABLE", "the device has no linker"},
    {-17, "CL_LINK_PROGRAM_FAILURE", "the program does not link"},
    {-18, "CL_DEVICE_PARTITION_FAILED", "the device cannot be partitioned any further"},
    {-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
     "the program was not built from source with -cl-kernel-arg-info"},
    {-30, "CL_INVALID_VALUE", "the driver rejected one of the values"},
    {-31, "CL_INVALID_DEVICE_TYPE", "the device type is not a combination of CL_DEVICE_TYPE flags"},
    {-32, "CL_INVALID_PLATFORM"},
    {-33, "CL_INVALID_DEVICE", "the device does not belong to this context, program or platform"},
    {-34, "CL_INVALID_CONTEXT", "the objects do not all belong to one context, or it is gone"},
    {-35, "CL_INVALID_QUEUE_PROPERTIES", "the device does not support these queue properties"},
    {-36, "CL_INVALID_COMMAND_QUEUE"},
    {-37, "CL_INVALID_HOST_PTR", "the host pointer does not agree with the memory flags"},
    {-38, "CL_INVALID_MEM_OBJECT"},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR"},
    {-40, "CL_INVALID_IMAGE_SIZE"},
    {-41, "CL_INVALID_SAMPLER"},
    {-42, "CL_INVALID_BINARY", "the binary is not one for this device"},
    {-43, "CL_INVALID_BUILD_OPTIONS", "the compiler does not accept the options"},
    {-44, "CL_INVALID_PROGRAM"},
    {-45, "CL_INVALID_PROGRAM_EXECUTABLE", "the program has not been built for this device"},
    {-46, "CL_INVALID_KERNEL_NAME", "the program has no kernel of that name"},
    {-47, "CL_INVALID_KERNEL_DEFINITION",
     "the kernel has different signatures on different devices"},
    {-48, "CL_INVALID_KERNEL"},
    {-49, "CL_INVALID_ARG_INDEX", "the kernel has no parameter of that index"},
    {-50, "CL_INVALID_ARG_VALUE", "the value does not suit the parameter"},
    {-51, "CL_INVALID_ARG_SIZE", "the size of the argument is not that of the parameter"},
    {-52, "CL_INVALID_KERNEL_ARGS", "not every argument of the kernel has been set"},
    {-53, "CL_INVALID_WORK_DIMENSION"},
    {-54, "CL_INVALID_WORK_GROUP_SIZE",
     "the work-group size does not suit the kernel or the global size"},
    {-55, "CL_INVALID_WORK_ITEM_SIZE", "the work-group is too large in one dimension"},
    {-56, "CL_INVALID_GLOBAL_OFFSET",
     "the offset plus the global size is too large for the device"},
    {-57, "CL_INVALID_EVENT_WAIT_LIST", "the wait list holds an invalid event"},
    {-58, "CL_INVALID_EVENT"},
    {-59, "CL_INVALID_OPERATION",
     "the object does not allow this in its present state, or with its flags"},
    {-60, "CL_INVALID_GL_OBJECT"},
    {-61, "CL_INVALID_BUFFER_SIZE", "the size is more than the device can allocate"},
    {-62, "CL_INVALID_MIP_LEVEL"},
    {-63, "CL_INVALID_GLOBAL_WORK_SIZE", "the global size is too large for the device"},
    {-64, "CL_INVALID_PROPERTY", "a property is unknown, repeated or has a bad value"},
    {-65, "CL_INVALID_IMAGE_DESCRIPTOR"},
    {-66, "CL_INVALID_COMPILER_OPTIONS", "the compiler does not accept the options"},
    {-67, "CL_INVALID_LINKER_OPTIONS", "the linker does not accept the options"},
    {-68, "CL_INVALID_DEVICE_PARTITION_COUNT",
     "the device has too few compute units for that partition"},
    {-69, "CL_INVALID_PIPE_SIZE"},
    {-70, "CL_INVALID_DEVICE_QUEUE"},
    {-71, "CL_INVALID_SPEC_ID", "the module has no specialization constant of that id"},
    {-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED"},
    {-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR"},
    {-1001, "CL_PLATFORM_NOT_FOUND_KHR", "no OpenCL driver is installed"},
    {-1002, "CL_INVALID_D3D10_DEVICE_KHR"},
    {-1003, "CL_INVALID_D3D10_RESOURCE_KHR"},
    {-1004, "CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR"},
    {-1005, "CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR"},
    {-1006, "CL_INVALID_D3D11_DEVICE_KHR"},
    {-1007, "CL_INVALID_D3D11_RESOURCE_KHR"},
    {-1008, "CL_D3D11_RESOURCE_ALREADY_ACQUIRED_KHR"},
    {-1009, "CL_D3D11_RESOURCE_NOT_ACQUIRED_KHR"},
    {-1010, "CL_INVALID_DX9_MEDIA_ADAPTER_KHR"},
    {-1011, "CL_INVALID_DX9_MEDIA_SURFACE_KHR"},
    {-1012, "CL_DX9_MEDIA_SURFACE_ALREADY_ACQUIRED_KHR"},
    {-1013, "CL_DX9_MEDIA_SURFACE_NOT_ACQUIRED_KHR"},
    {-1018, "CL_INVALID_PROPERTY_EXT"},
    {-1019, "CL_DEVICE_PARTITION_FAILED_EXT"},
    {-1020, "CL_INVALID_PARTITION_COUNT_EXT"},
    {-1021, "CL_INVALID_D3D9_DEVICE_AMD"},
    {-1022, "CL_INVALID_D3D9_RESOURCE_AMD"},
    {-1023, "CL_D3D9_RESOURCE_ALREADY_ACQUIRED_AMD"},
    {-1024, "CL_D3D9_RESOURCE_NOT_ACQUIRED_AMD"},
    {-1057, "CL_DEVICE_PARTITION_FAILED_EXT"},
    {-1058, "CL_INVALID_PARTITION_COUNT_EXT"},
    {-1059, "CL_INVALID_PARTITION_NAME_EXT"},
    {-1092, "CL_EGL_RESOURCE_NOT_ACQUIRED_KHR"},
    {-1093, "CL_INVALID_EGL_OBJECT_KHR"},
    {-1094, "CL_INVALID_ACCELERATOR_INTEL"},
    {-1095, "CL_INVALID_ACCELERATOR_TYPE_INTEL"},
    {-1096, "CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL"},
    {-1097, "CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL"},
    {-1098, "CL_INVALID_VA_API_MEDIA_ADAPTER_INTEL"},
    {-1099, "CL_INVALID_VA_API_MEDIA_SURFACE_INTEL"},
    {-1100, "CL_VA_API_MEDIA_SURFACE_ALREADY_ACQUIRED_INTEL"},
    {-1101, "CL_VA_API_MEDIA_SURFACE_NOT_ACQUIRED_INTEL"},
    {-1106, "CL_PIPE_FULL_INTEL"},
    {-1107, "CL_PIPE_EMPTY_INTEL"},
    {-1108, "CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM"},
    {-1121, "CL_CONTEXT_TERMINATED_KHR"},
    {-1122, "CL_ERROR_RESERVED0_IMG"},
    {-1123, "CL_ERROR_RESERVED1_IMG"},
    {-1124, "CL_ERROR_RESERVED2_IMG"},
    {-1125, "CL_ERROR_RESERVED3_IMG"},
    {-1126, "CL_CANCELLED_IMG"},
    {-1127, "CL_PAGE_FAULT_IMG"},
    {-1128, "CL_SAFETY_FAULT_IMG"},
    {-1129, "CL_GENERAL_FAULT_IMG"},
    {-1130, "CL_ECC_UNRECOVERED_IMG"},
    {-1138, "CL_INVALID_COMMAND_BUFFER_KHR"},
    {-1139, "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR"},
    {-1140, "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR"},
    {-1141, "CL_INVALID_MUTABLE_COMMAND_KHR"},
    {-1142, "CL_INVALID_SEMAPHORE_KHR"},
};

inline constexpr cl_int platform_not_found = -1001;
inline constexpr error_code unknown_error{0, "unknown error code"};

constexpr const error_code& find_error(cl_int value) noexcept {
    for (const error_code& known : error_codes) {
        if (known.value == value) {
            return known;
        }
    }
    return unknown_error;
}

} // namespace clpp::detail
