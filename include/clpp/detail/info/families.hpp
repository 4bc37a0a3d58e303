// The one table of queries, a macro for each family. Its rows are
//
//     ROW(enumerator, C name, value, C++ type, the version or extension that brought it)
//
// and ALIAS, with the same columns, for a second name of a value. Values are literals and the C
// names are only ever stringified, so that the table does not depend on the age of the C headers.
#pragma once

#include <clpp/detail/info/context_rows.hpp>
#include <clpp/detail/info/device_rows.hpp>
#include <clpp/detail/info/memory_rows.hpp>
#include <clpp/detail/info/platform_rows.hpp>
#include <clpp/detail/info/program_rows.hpp>

// FAMILY(enum, its rows, the C function that answers)
// clang-format off
#define CLPP_DETAIL_FAMILIES(FAMILY) \
    FAMILY(platform_info, CLPP_DETAIL_PLATFORM_QUERIES, clGetPlatformInfo) \
    FAMILY(device_info, CLPP_DETAIL_DEVICE_QUERIES, clGetDeviceInfo) \
    FAMILY(context_info, CLPP_DETAIL_CONTEXT_QUERIES, clGetContextInfo) \
    FAMILY(queue_info, CLPP_DETAIL_QUEUE_QUERIES, clGetCommandQueueInfo) \
    FAMILY(mem_info, CLPP_DETAIL_MEM_QUERIES, clGetMemObjectInfo) \
    FAMILY(image_info, CLPP_DETAIL_IMAGE_QUERIES, clGetImageInfo) \
    FAMILY(pipe_info, CLPP_DETAIL_PIPE_QUERIES, clGetPipeInfo) \
    FAMILY(sampler_info, CLPP_DETAIL_SAMPLER_QUERIES, clGetSamplerInfo) \
    FAMILY(program_info, CLPP_DETAIL_PROGRAM_QUERIES, clGetProgramInfo) \
    FAMILY(program_build_info, CLPP_DETAIL_PROGRAM_BUILD_QUERIES, clGetProgramBuildInfo) \
    FAMILY(kernel_info, CLPP_DETAIL_KERNEL_QUERIES, clGetKernelInfo) \
    FAMILY(kernel_arg_info, CLPP_DETAIL_KERNEL_ARG_QUERIES, clGetKernelArgInfo) \
    FAMILY(kernel_work_group_info, CLPP_DETAIL_KERNEL_WORK_GROUP_QUERIES, clGetKernelWorkGroupInfo) \
    FAMILY(kernel_sub_group_info, CLPP_DETAIL_KERNEL_SUB_GROUP_QUERIES, clGetKernelSubGroupInfo) \
    FAMILY(event_info, CLPP_DETAIL_EVENT_QUERIES, clGetEventInfo) \
    FAMILY(profiling_info, CLPP_DETAIL_PROFILING_QUERIES, clGetEventProfilingInfo)
// clang-format on
