// clpp::lazy_loader: every function that an OpenCL loader exports, forwarded to the system's loader
// if there is one. A program with this file in it links no OpenCL library, and starts without one.

#include "lazy_loader/declarations.hpp"
#include "lazy_loader/forward.hpp"

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/error_codes.hpp>

namespace clpp::detail::lazy {

/// What a loader answers when it finds no driver.
inline cl_int no_platforms(cl_uint* count) noexcept {
    if (count != nullptr) {
        *count = 0;
    }
    return platform_not_found;
}

} // namespace clpp::detail::lazy

CLPP_DETAIL_ALLOW_DEPRECATED_BEGIN
// NOLINTBEGIN(*-inconsistent-declaration-parameter-name)

CLPP_FORWARD_OR(clGetPlatformIDs, 3, clpp::detail::lazy::no_platforms(argument2))

// OpenCL 1.0 to 1.2
CLPP_FORWARD(clBuildProgram, 6)
CLPP_FORWARD(clCompileProgram, 9)
CLPP_FORWARD(clCreateBuffer, 5)
CLPP_FORWARD(clCreateCommandQueue, 4)
CLPP_FORWARD(clCreateContext, 6)
CLPP_FORWARD(clCreateContextFromType, 5)
CLPP_FORWARD(clCreateImage, 6)
CLPP_FORWARD(clCreateImage2D, 8)
CLPP_FORWARD(clCreateImage3D, 10)
CLPP_FORWARD(clCreateKernel, 3)
CLPP_FORWARD(clCreateKernelsInProgram, 4)
CLPP_FORWARD(clCreateProgramWithBinary, 7)
CLPP_FORWARD(clCreateProgramWithBuiltInKernels, 5)
CLPP_FORWARD(clCreateProgramWithSource, 5)
CLPP_FORWARD(clCreateSampler, 5)
CLPP_FORWARD(clCreateSubBuffer, 5)
CLPP_FORWARD(clCreateSubDevices, 5)
CLPP_FORWARD(clCreateUserEvent, 2)
CLPP_FORWARD(clEnqueueBarrier, 1)
CLPP_FORWARD(clEnqueueBarrierWithWaitList, 4)
CLPP_FORWARD(clEnqueueCopyBuffer, 9)
CLPP_FORWARD(clEnqueueCopyBufferRect, 13)
CLPP_FORWARD(clEnqueueCopyBufferToImage, 9)
CLPP_FORWARD(clEnqueueCopyImage, 9)
CLPP_FORWARD(clEnqueueCopyImageToBuffer, 9)
CLPP_FORWARD(clEnqueueFillBuffer, 9)
CLPP_FORWARD(clEnqueueFillImage, 8)
CLPP_FORWARD(clEnqueueMapBuffer, 10)
CLPP_FORWARD(clEnqueueMapImage, 12)
CLPP_FORWARD(clEnqueueMarker, 2)
CLPP_FORWARD(clEnqueueMarkerWithWaitList, 4)
CLPP_FORWARD(clEnqueueMigrateMemObjects, 7)
CLPP_FORWARD(clEnqueueNDRangeKernel, 9)
CLPP_FORWARD(clEnqueueNativeKernel, 10)
CLPP_FORWARD(clEnqueueReadBuffer, 9)
CLPP_FORWARD(clEnqueueReadBufferRect, 14)
CLPP_FORWARD(clEnqueueReadImage, 11)
CLPP_FORWARD(clEnqueueTask, 5)
CLPP_FORWARD(clEnqueueUnmapMemObject, 6)
CLPP_FORWARD(clEnqueueWaitForEvents, 3)
CLPP_FORWARD(clEnqueueWriteBuffer, 9)
CLPP_FORWARD(clEnqueueWriteBufferRect, 14)
CLPP_FORWARD(clEnqueueWriteImage, 11)
CLPP_FORWARD(clFinish, 1)
CLPP_FORWARD(clFlush, 1)
CLPP_FORWARD(clGetCommandQueueInfo, 5)
CLPP_FORWARD(clGetContextInfo, 5)
CLPP_FORWARD(clGetDeviceIDs, 5)
CLPP_FORWARD(clGetDeviceInfo, 5)
CLPP_FORWARD(clGetEventInfo, 5)
CLPP_FORWARD(clGetEventProfilingInfo, 5)
CLPP_FORWARD_OR(clGetExtensionFunctionAddress, 1, nullptr)
CLPP_FORWARD(clGetExtensionFunctionAddressForPlatform, 2)
CLPP_FORWARD(clGetImageInfo, 5)
CLPP_FORWARD(clGetKernelArgInfo, 6)
CLPP_FORWARD(clGetKernelInfo, 5)
CLPP_FORWARD(clGetKernelWorkGroupInfo, 6)
CLPP_FORWARD(clGetMemObjectInfo, 5)
CLPP_FORWARD(clGetPlatformInfo, 5)
CLPP_FORWARD(clGetProgramBuildInfo, 6)
CLPP_FORWARD(clGetProgramInfo, 5)
CLPP_FORWARD(clGetSamplerInfo, 5)
CLPP_FORWARD(clGetSupportedImageFormats, 6)
CLPP_FORWARD(clLinkProgram, 9)
CLPP_FORWARD(clReleaseCommandQueue, 1)
CLPP_FORWARD(clReleaseContext, 1)
CLPP_FORWARD(clReleaseDevice, 1)
CLPP_FORWARD(clReleaseEvent, 1)
CLPP_FORWARD(clReleaseKernel, 1)
CLPP_FORWARD(clReleaseMemObject, 1)
CLPP_FORWARD(clReleaseProgram, 1)
CLPP_FORWARD(clReleaseSampler, 1)
CLPP_FORWARD(clRetainCommandQueue, 1)
CLPP_FORWARD(clRetainContext, 1)
CLPP_FORWARD(clRetainDevice, 1)
CLPP_FORWARD(clRetainEvent, 1)
CLPP_FORWARD(clRetainKernel, 1)
CLPP_FORWARD(clRetainMemObject, 1)
CLPP_FORWARD(clRetainProgram, 1)
CLPP_FORWARD(clRetainSampler, 1)
CLPP_FORWARD(clSetCommandQueueProperty, 4)
CLPP_FORWARD(clSetEventCallback, 4)
CLPP_FORWARD(clSetKernelArg, 4)
CLPP_FORWARD(clSetMemObjectDestructorCallback, 3)
CLPP_FORWARD(clSetUserEventStatus, 2)
CLPP_FORWARD(clUnloadCompiler, 0)
CLPP_FORWARD(clUnloadPlatformCompiler, 1)
CLPP_FORWARD(clWaitForEvents, 2)

// OpenCL 2.0
CLPP_FORWARD(clCreateCommandQueueWithProperties, 4)
CLPP_FORWARD(clCreatePipe, 6)
CLPP_FORWARD(clCreateSamplerWithProperties, 3)
CLPP_FORWARD(clEnqueueSVMFree, 8)
CLPP_FORWARD(clEnqueueSVMMap, 8)
CLPP_FORWARD(clEnqueueSVMMemFill, 8)
CLPP_FORWARD(clEnqueueSVMMemcpy, 8)
CLPP_FORWARD(clEnqueueSVMUnmap, 5)
CLPP_FORWARD_OR(clGetPipeInfo, 5, CL_INVALID_OPERATION)
CLPP_FORWARD(clSVMAlloc, 4)
CLPP_FORWARD(clSVMFree, 2)
CLPP_FORWARD(clSetKernelArgSVMPointer, 3)
CLPP_FORWARD(clSetKernelExecInfo, 4)

// OpenCL 2.1
CLPP_FORWARD(clCloneKernel, 2)
CLPP_FORWARD(clCreateProgramWithIL, 4)
CLPP_FORWARD(clEnqueueSVMMigrateMem, 8)
CLPP_FORWARD(clGetDeviceAndHostTimer, 3)
CLPP_FORWARD(clGetHostTimer, 2)
CLPP_FORWARD_OR(clGetKernelSubGroupInfo, 8, CL_INVALID_OPERATION)
CLPP_FORWARD(clSetDefaultDeviceCommandQueue, 3)

// OpenCL 2.2
CLPP_FORWARD(clSetProgramReleaseCallback, 3)
CLPP_FORWARD(clSetProgramSpecializationConstant, 4)

// OpenCL 3.0
CLPP_FORWARD(clCreateBufferWithProperties, 6)
CLPP_FORWARD(clCreateImageWithProperties, 7)
CLPP_FORWARD(clSetContextDestructorCallback, 3)

// OpenCL 3.1
CLPP_FORWARD(clGetKernelSuggestedLocalWorkSize, 6)

// Sharing with OpenGL
CLPP_FORWARD(clCreateFromGLBuffer, 4)
CLPP_FORWARD(clCreateFromGLRenderbuffer, 4)
CLPP_FORWARD(clCreateFromGLTexture, 6)
CLPP_FORWARD(clCreateFromGLTexture2D, 6)
CLPP_FORWARD(clCreateFromGLTexture3D, 6)
CLPP_FORWARD(clEnqueueAcquireGLObjects, 6)
CLPP_FORWARD(clEnqueueReleaseGLObjects, 6)
CLPP_FORWARD(clGetGLObjectInfo, 3)
CLPP_FORWARD(clGetGLTextureInfo, 5)

// NOLINTEND(*-inconsistent-declaration-parameter-name)
CLPP_DETAIL_ALLOW_DEPRECATED_END
