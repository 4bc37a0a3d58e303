#include "idle_driver.hpp"

#include <CL/cl_icd.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::size_t launch_count = 0;
std::size_t allocation_count = 0;

const cl_icd_dispatch* dispatch_table();

/// All that the loader asks of an object is that it starts with its driver's table.
struct object {
    const cl_icd_dispatch* dispatch = dispatch_table();
};

object the_object;

template <class Handle>
Handle handle() {
    return reinterpret_cast<Handle>(&the_object);
}

/// The last parameters of every query.
struct reply {
    void* value;
    std::size_t* size;

    template <class T>
    cl_int operator()(const T& answer) const {
        if (value != nullptr) {
            std::memcpy(value, static_cast<const void*>(&answer), sizeof(T)); // NOLINT(*-sizeof-*)
        }
        if (size != nullptr) {
            *size = sizeof(T); // NOLINT(*-sizeof-*)
        }
        return CL_SUCCESS;
    }
};

template <class Handle>
cl_int CL_API_CALL get_info(Handle /*subject*/, cl_uint name, std::size_t /*room*/, void* value,
                            std::size_t* size) {
    const reply with{value, size};
    switch (name) {
    case CL_DEVICE_PLATFORM:
    case CL_QUEUE_DEVICE:
    case CL_QUEUE_CONTEXT:
    case CL_KERNEL_CONTEXT:
    case CL_KERNEL_PROGRAM:
    case CL_MEM_CONTEXT:
        return with(&the_object);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
    case CL_KERNEL_NUM_ARGS:
        return with(cl_uint{4});
    case CL_CONTEXT_NUM_DEVICES:
        return with(cl_uint{1});
    case CL_QUEUE_PROPERTIES:
        return with(cl_command_queue_properties{0});
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return with(cl_ulong{32768});
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return with(std::array<std::size_t, 3>{1024, 1024, 64});
    case CL_KERNEL_WORK_GROUP_SIZE:
        return with(std::size_t{1024});
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return with(std::array<std::size_t, 3>{});
    case CL_KERNEL_FUNCTION_NAME:
        return with("vecAdd");
    case CL_MEM_HOST_PTR:
        return with(nullptr);
    case CL_MEM_TYPE:
        return with(cl_mem_object_type{CL_MEM_OBJECT_BUFFER});
    case CL_MEM_SIZE:
        return with(1024 * sizeof(float));
    default:
        return CL_INVALID_VALUE;
    }
}

const cl_icd_dispatch* dispatch_table() {
    static cl_icd_dispatch table{};
    const auto succeed = [](auto...) -> cl_int { return CL_SUCCESS; };
    table.clRetainContext = succeed;
    table.clRetainCommandQueue = succeed;
    table.clReleaseContext = succeed;
    table.clReleaseDevice = succeed;
    table.clReleaseCommandQueue = succeed;
    table.clReleaseMemObject = succeed;
    table.clReleaseKernel = succeed;
    table.clSetKernelArg = succeed;
    table.clGetPlatformInfo = get_info;
    table.clGetProgramInfo = get_info;
    table.clGetDeviceInfo = get_info;
    table.clGetContextInfo = get_info;
    table.clGetCommandQueueInfo = get_info;
    table.clGetMemObjectInfo = get_info;
    table.clGetKernelInfo = get_info;
    table.clGetKernelWorkGroupInfo = [](cl_kernel kernel, cl_device_id, auto... query) {
        return get_info(kernel, query...);
    };
    table.clGetKernelArgInfo = [](auto...) -> cl_int { return CL_KERNEL_ARG_INFO_NOT_AVAILABLE; };
    table.clEnqueueNDRangeKernel = [](auto...) -> cl_int {
        ++launch_count;
        return CL_SUCCESS;
    };
    return &table;
}

} // namespace

cl_device_id idle::device() { return handle<cl_device_id>(); }
cl_command_queue idle::queue() { return handle<cl_command_queue>(); }
cl_mem idle::buffer() { return handle<cl_mem>(); }
cl_kernel idle::kernel() { return handle<cl_kernel>(); }
std::size_t idle::launches() { return launch_count; }
std::size_t idle::allocations() { return allocation_count; }

void* operator new(std::size_t size) {
    ++allocation_count;
    if (void* memory = std::malloc(size != 0 ? size : 1)) {
        return memory;
    }
    throw std::bad_alloc{};
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
