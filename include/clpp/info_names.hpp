/// @file
/// The names of queries: one scoped enum for each family. An enumerator is the C name in lower
/// case, without the family's prefix.
#pragma once

#include <clpp/detail/base/opencl.hpp>
#include <clpp/detail/info/families.hpp>

namespace clpp {

#define CLPP_DETAIL_ENUMERATOR(enumerator, c_name, value, ...) enumerator = (value),
#define CLPP_DETAIL_ENUM(QUERIES) QUERIES(CLPP_DETAIL_ENUMERATOR, CLPP_DETAIL_ENUMERATOR)

/// Queries of a platform.
enum class platform_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_PLATFORM_QUERIES) };
/// Queries of a device.
enum class device_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_DEVICE_QUERIES) };
/// Queries of a context.
enum class context_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_CONTEXT_QUERIES) };
/// Queries of a queue.
enum class queue_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_QUEUE_QUERIES) };
/// Queries of a buffer, image or pipe.
enum class mem_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_MEM_QUERIES) };
/// Queries of an image.
enum class image_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_IMAGE_QUERIES) };
/// Queries of a pipe.
enum class pipe_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_PIPE_QUERIES) };
/// Queries of a sampler.
enum class sampler_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_SAMPLER_QUERIES) };
/// Queries of a program.
enum class program_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_PROGRAM_QUERIES) };
/// Queries of a program's build for one device.
enum class program_build_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_PROGRAM_BUILD_QUERIES) };
/// Queries of a kernel.
enum class kernel_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_KERNEL_QUERIES) };
/// Queries of one of a kernel's parameters.
enum class kernel_arg_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_KERNEL_ARG_QUERIES) };
/// Queries of a kernel's work-groups on one device.
enum class kernel_work_group_info : cl_uint {
    CLPP_DETAIL_ENUM(CLPP_DETAIL_KERNEL_WORK_GROUP_QUERIES)
};
/// Queries of a kernel's sub-groups on one device.
enum class kernel_sub_group_info : cl_uint {
    CLPP_DETAIL_ENUM(CLPP_DETAIL_KERNEL_SUB_GROUP_QUERIES)
};
/// Queries of an event.
enum class event_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_EVENT_QUERIES) };
/// Queries of a command's times.
enum class profiling_info : cl_uint { CLPP_DETAIL_ENUM(CLPP_DETAIL_PROFILING_QUERIES) };

#undef CLPP_DETAIL_ENUM
#undef CLPP_DETAIL_ENUMERATOR

} // namespace clpp
