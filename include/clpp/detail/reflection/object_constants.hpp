// The flags and enumerators in the answers of memory objects, samplers, programs,
// kernels and events.
#pragma once

#include <clpp/query_row.hpp>

#include <array>

namespace clpp::detail::constants {

inline constexpr auto memory_types = std::to_array<named_constant>({
    {0x10F0, "CL_MEM_OBJECT_BUFFER"},
    {0x10F1, "CL_MEM_OBJECT_IMAGE2D"},
    {0x10F2, "CL_MEM_OBJECT_IMAGE3D"},
    {0x10F3, "CL_MEM_OBJECT_IMAGE2D_ARRAY"},
    {0x10F4, "CL_MEM_OBJECT_IMAGE1D"},
    {0x10F5, "CL_MEM_OBJECT_IMAGE1D_ARRAY"},
    {0x10F6, "CL_MEM_OBJECT_IMAGE1D_BUFFER"},
    {0x10F7, "CL_MEM_OBJECT_PIPE"},
});

inline constexpr auto memory_flags = std::to_array<named_constant>({
    {bit(0), "CL_MEM_READ_WRITE"},
    {bit(1), "CL_MEM_WRITE_ONLY"},
    {bit(2), "CL_MEM_READ_ONLY"},
    {bit(3), "CL_MEM_USE_HOST_PTR"},
    {bit(4), "CL_MEM_ALLOC_HOST_PTR"},
    {bit(5), "CL_MEM_COPY_HOST_PTR"},
    {bit(6), "CL_MEM_IMMUTABLE_EXT"},
    {bit(7), "CL_MEM_HOST_WRITE_ONLY"},
    {bit(8), "CL_MEM_HOST_READ_ONLY"},
    {bit(9), "CL_MEM_HOST_NO_ACCESS"},
    {bit(12), "CL_MEM_KERNEL_READ_AND_WRITE"},
});

inline constexpr auto addressing_modes = std::to_array<named_constant>({
    {0x1130, "CL_ADDRESS_NONE"},
    {0x1131, "CL_ADDRESS_CLAMP_TO_EDGE"},
    {0x1132, "CL_ADDRESS_CLAMP"},
    {0x1133, "CL_ADDRESS_REPEAT"},
    {0x1134, "CL_ADDRESS_MIRRORED_REPEAT"},
});

inline constexpr auto filter_modes = std::to_array<named_constant>({
    {0x1140, "CL_FILTER_NEAREST"},
    {0x1141, "CL_FILTER_LINEAR"},
});

inline constexpr auto build_statuses = std::to_array<named_constant>({
    {-3, "CL_BUILD_IN_PROGRESS"},
    {-2, "CL_BUILD_ERROR"},
    {-1, "CL_BUILD_NONE"},
    {0, "CL_BUILD_SUCCESS"},
});

inline constexpr auto binary_types = std::to_array<named_constant>({
    {0x0, "CL_PROGRAM_BINARY_TYPE_NONE"},
    {0x1, "CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT"},
    {0x2, "CL_PROGRAM_BINARY_TYPE_LIBRARY"},
    {0x4, "CL_PROGRAM_BINARY_TYPE_EXECUTABLE"},
    {0x40E1, "CL_PROGRAM_BINARY_TYPE_INTERMEDIATE"},
});

inline constexpr auto address_qualifiers = std::to_array<named_constant>({
    {0x119B, "CL_KERNEL_ARG_ADDRESS_GLOBAL"},
    {0x119C, "CL_KERNEL_ARG_ADDRESS_LOCAL"},
    {0x119D, "CL_KERNEL_ARG_ADDRESS_CONSTANT"},
    {0x119E, "CL_KERNEL_ARG_ADDRESS_PRIVATE"},
});

inline constexpr auto access_qualifiers = std::to_array<named_constant>({
    {0x11A0, "CL_KERNEL_ARG_ACCESS_READ_ONLY"},
    {0x11A1, "CL_KERNEL_ARG_ACCESS_WRITE_ONLY"},
    {0x11A2, "CL_KERNEL_ARG_ACCESS_READ_WRITE"},
    {0x11A3, "CL_KERNEL_ARG_ACCESS_NONE"},
});

inline constexpr auto type_qualifiers = std::to_array<named_constant>({
    {bit(0), "CL_KERNEL_ARG_TYPE_CONST"},
    {bit(1), "CL_KERNEL_ARG_TYPE_RESTRICT"},
    {bit(2), "CL_KERNEL_ARG_TYPE_VOLATILE"},
    {bit(3), "CL_KERNEL_ARG_TYPE_PIPE"},
});

inline constexpr auto command_types = std::to_array<named_constant>({
    {0x11F0, "CL_COMMAND_NDRANGE_KERNEL"},
    {0x11F1, "CL_COMMAND_TASK"},
    {0x11F2, "CL_COMMAND_NATIVE_KERNEL"},
    {0x11F3, "CL_COMMAND_READ_BUFFER"},
    {0x11F4, "CL_COMMAND_WRITE_BUFFER"},
    {0x11F5, "CL_COMMAND_COPY_BUFFER"},
    {0x11F6, "CL_COMMAND_READ_IMAGE"},
    {0x11F7, "CL_COMMAND_WRITE_IMAGE"},
    {0x11F8, "CL_COMMAND_COPY_IMAGE"},
    {0x11F9, "CL_COMMAND_COPY_IMAGE_TO_BUFFER"},
    {0x11FA, "CL_COMMAND_COPY_BUFFER_TO_IMAGE"},
    {0x11FB, "CL_COMMAND_MAP_BUFFER"},
    {0x11FC, "CL_COMMAND_MAP_IMAGE"},
    {0x11FD, "CL_COMMAND_UNMAP_MEM_OBJECT"},
    {0x11FE, "CL_COMMAND_MARKER"},
    {0x11FF, "CL_COMMAND_ACQUIRE_GL_OBJECTS"},
    {0x1200, "CL_COMMAND_RELEASE_GL_OBJECTS"},
    {0x1201, "CL_COMMAND_READ_BUFFER_RECT"},
    {0x1202, "CL_COMMAND_WRITE_BUFFER_RECT"},
    {0x1203, "CL_COMMAND_COPY_BUFFER_RECT"},
    {0x1204, "CL_COMMAND_USER"},
    {0x1205, "CL_COMMAND_BARRIER"},
    {0x1206, "CL_COMMAND_MIGRATE_MEM_OBJECTS"},
    {0x1207, "CL_COMMAND_FILL_BUFFER"},
    {0x1208, "CL_COMMAND_FILL_IMAGE"},
    {0x1209, "CL_COMMAND_SVM_FREE"},
    {0x120A, "CL_COMMAND_SVM_MEMCPY"},
    {0x120B, "CL_COMMAND_SVM_MEMFILL"},
    {0x120C, "CL_COMMAND_SVM_MAP"},
    {0x120D, "CL_COMMAND_SVM_UNMAP"},
    {0x120E, "CL_COMMAND_SVM_MIGRATE_MEM"},
    {0x12A8, "CL_COMMAND_COMMAND_BUFFER_KHR"},
    {0x200D, "CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR"},
    {0x202D, "CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR"},
    {0x202E, "CL_COMMAND_RELEASE_EGL_OBJECTS_KHR"},
    {0x202F, "CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR"},
    {0x2042, "CL_COMMAND_SEMAPHORE_WAIT_KHR"},
    {0x2043, "CL_COMMAND_SEMAPHORE_SIGNAL_KHR"},
    {0x2047, "CL_COMMAND_ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR"},
    {0x2048, "CL_COMMAND_RELEASE_EXTERNAL_MEM_OBJECTS_KHR"},
    {0x4204, "CL_COMMAND_MEMFILL_INTEL"},
    {0x4205, "CL_COMMAND_MEMCPY_INTEL"},
    {0x4206, "CL_COMMAND_MIGRATEMEM_INTEL"},
    {0x4207, "CL_COMMAND_MEMADVISE_INTEL"},
});

inline constexpr auto execution_statuses = std::to_array<named_constant>({
    {0x0, "CL_COMPLETE"},
    {0x1, "CL_RUNNING"},
    {0x2, "CL_SUBMITTED"},
    {0x3, "CL_QUEUED"},
});

inline constexpr auto termination_reasons_arm = std::to_array<named_constant>({
    {0, "CL_COMMAND_TERMINATION_COMPLETION_ARM"},
    {1, "CL_COMMAND_TERMINATION_CONTROLLED_SUCCESS_ARM"},
    {2, "CL_COMMAND_TERMINATION_CONTROLLED_FAILURE_ARM"},
    {3, "CL_COMMAND_TERMINATION_ERROR_ARM"},
});

} // namespace clpp::detail::constants
