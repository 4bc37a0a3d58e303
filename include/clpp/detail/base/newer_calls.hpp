// The calls of OpenCL 2.0 and later that the user's target version hides. Declaring them here lets
// clpp behave the same at every target; code outside clpp::detail finds them by a using-directive.
//
// A program must reference one of these calls only if it uses the feature, or it would not link
// with an older loader. So a function that calls one stays in its header, and never goes to an .ipp
// file.
#pragma once

#include <clpp/detail/base/opencl.hpp>

#include <cstddef>
#include <cstdint>

namespace clpp::detail {
extern "C" {

#ifndef CL_VERSION_2_0
CL_API_ENTRY cl_int CL_API_CALL clGetPipeInfo(cl_mem, cl_uint, std::size_t, void*, std::size_t*);
CL_API_ENTRY cl_mem CL_API_CALL clCreatePipe(cl_context, cl_mem_flags, cl_uint, cl_uint,
                                             const std::intptr_t*, cl_int*);
CL_API_ENTRY cl_command_queue CL_API_CALL clCreateCommandQueueWithProperties(cl_context,
                                                                             cl_device_id,
                                                                             const cl_ulong*,
                                                                             cl_int*);
CL_API_ENTRY cl_sampler CL_API_CALL clCreateSamplerWithProperties(cl_context, const cl_ulong*,
                                                                  cl_int*);
CL_API_ENTRY void* CL_API_CALL clSVMAlloc(cl_context, cl_bitfield, std::size_t, cl_uint);
CL_API_ENTRY void CL_API_CALL clSVMFree(cl_context, void*);
CL_API_ENTRY cl_int CL_API_CALL clSetKernelArgSVMPointer(cl_kernel, cl_uint, const void*);
CL_API_ENTRY cl_int CL_API_CALL clSetKernelExecInfo(cl_kernel, cl_uint, std::size_t, const void*);
#endif

#ifndef CL_VERSION_2_1
CL_API_ENTRY cl_program CL_API_CALL clCreateProgramWithIL(cl_context, const void*, std::size_t,
                                                          cl_int*);
CL_API_ENTRY cl_int CL_API_CALL clSetDefaultDeviceCommandQueue(cl_context, cl_device_id,
                                                               cl_command_queue);
CL_API_ENTRY cl_int CL_API_CALL clGetDeviceAndHostTimer(cl_device_id, cl_ulong*, cl_ulong*);
CL_API_ENTRY cl_int CL_API_CALL clGetHostTimer(cl_device_id, cl_ulong*);
CL_API_ENTRY cl_int CL_API_CALL clGetKernelSubGroupInfo(cl_kernel, cl_device_id, cl_uint,
                                                        std::size_t, const void*, std::size_t,
                                                        void*, std::size_t*);
#endif

#ifndef CL_VERSION_2_2
CL_API_ENTRY cl_int CL_API_CALL clSetProgramSpecializationConstant(cl_program, cl_uint, std::size_t,
                                                                   const void*);
#endif

#ifndef CL_VERSION_3_0
CL_API_ENTRY cl_mem CL_API_CALL clCreateBufferWithProperties(cl_context, const cl_ulong*,
                                                             cl_mem_flags, std::size_t, void*,
                                                             cl_int*);
CL_API_ENTRY cl_mem CL_API_CALL clCreateImageWithProperties(cl_context, const cl_ulong*,
                                                            cl_mem_flags, const cl_image_format*,
                                                            const cl_image_desc*, void*, cl_int*);
CL_API_ENTRY cl_int CL_API_CALL
clSetContextDestructorCallback(cl_context, void(CL_CALLBACK*)(cl_context, void*), void*);
#endif
}
} // namespace clpp::detail
