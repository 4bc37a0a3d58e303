// The entry points that <CL/cl.h> may lack or hide, spelled with the types of OpenCL 1.2, so that
// the lazy loader is complete whatever the headers and their target version. Where the headers do
// declare one, the compiler checks that the two agree.
#pragma once

#include <clpp/detail/base/opencl.hpp>

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(*-inconsistent-declaration-parameter-name)
extern "C" {

cl_int CL_API_CALL clSetCommandQueueProperty(cl_command_queue, cl_bitfield, cl_bool, cl_bitfield*);

// OpenCL 2.0
cl_command_queue CL_API_CALL clCreateCommandQueueWithProperties(cl_context, cl_device_id,
                                                                const cl_ulong*, cl_int*);
cl_mem CL_API_CALL clCreatePipe(cl_context, cl_mem_flags, cl_uint, cl_uint, const std::intptr_t*,
                                cl_int*);
cl_sampler CL_API_CALL clCreateSamplerWithProperties(cl_context, const cl_ulong*, cl_int*);
cl_int CL_API_CALL clEnqueueSVMFree(cl_command_queue, cl_uint, void**,
                                    void(CL_CALLBACK*)(cl_command_queue, cl_uint, void**, void*),
                                    void*, cl_uint, const cl_event*, cl_event*);
cl_int CL_API_CALL clEnqueueSVMMap(cl_command_queue, cl_bool, cl_map_flags, void*, std::size_t,
                                   cl_uint, const cl_event*, cl_event*);
cl_int CL_API_CALL clEnqueueSVMMemFill(cl_command_queue, void*, const void*, std::size_t,
                                       std::size_t, cl_uint, const cl_event*, cl_event*);
cl_int CL_API_CALL clEnqueueSVMMemcpy(cl_command_queue, cl_bool, void*, const void*, std::size_t,
                                      cl_uint, const cl_event*, cl_event*);
cl_int CL_API_CALL clEnqueueSVMUnmap(cl_command_queue, void*, cl_uint, const cl_event*, cl_event*);
cl_int CL_API_CALL clGetPipeInfo(cl_mem, cl_uint, std::size_t, void*, std::size_t*);
void* CL_API_CALL clSVMAlloc(cl_context, cl_bitfield, std::size_t, cl_uint);
void CL_API_CALL clSVMFree(cl_context, void*);
cl_int CL_API_CALL clSetKernelArgSVMPointer(cl_kernel, cl_uint, const void*);
cl_int CL_API_CALL clSetKernelExecInfo(cl_kernel, cl_uint, std::size_t, const void*);

// OpenCL 2.1
cl_kernel CL_API_CALL clCloneKernel(cl_kernel, cl_int*);
cl_program CL_API_CALL clCreateProgramWithIL(cl_context, const void*, std::size_t, cl_int*);
cl_int CL_API_CALL clEnqueueSVMMigrateMem(cl_command_queue, cl_uint, const void**,
                                          const std::size_t*, cl_mem_migration_flags, cl_uint,
                                          const cl_event*, cl_event*);
cl_int CL_API_CALL clGetDeviceAndHostTimer(cl_device_id, cl_ulong*, cl_ulong*);
cl_int CL_API_CALL clGetHostTimer(cl_device_id, cl_ulong*);
cl_int CL_API_CALL clGetKernelSubGroupInfo(cl_kernel, cl_device_id, cl_uint, std::size_t,
                                           const void*, std::size_t, void*, std::size_t*);
cl_int CL_API_CALL clSetDefaultDeviceCommandQueue(cl_context, cl_device_id, cl_command_queue);

// OpenCL 2.2
cl_int CL_API_CALL clSetProgramReleaseCallback(cl_program, void(CL_CALLBACK*)(cl_program, void*),
                                               void*);
cl_int CL_API_CALL clSetProgramSpecializationConstant(cl_program, cl_uint, std::size_t,
                                                      const void*);

// OpenCL 3.0
cl_mem CL_API_CALL clCreateBufferWithProperties(cl_context, const cl_ulong*, cl_mem_flags,
                                                std::size_t, void*, cl_int*);
cl_mem CL_API_CALL clCreateImageWithProperties(cl_context, const cl_ulong*, cl_mem_flags,
                                               const cl_image_format*, const cl_image_desc*, void*,
                                               cl_int*);
cl_int CL_API_CALL clSetContextDestructorCallback(cl_context, void(CL_CALLBACK*)(cl_context, void*),
                                                  void*);

// OpenCL 3.1
cl_int CL_API_CALL clGetKernelSuggestedLocalWorkSize(cl_command_queue, cl_kernel, cl_uint,
                                                     const std::size_t*, const std::size_t*,
                                                     std::size_t*);

// Sharing with OpenGL
cl_mem CL_API_CALL clCreateFromGLBuffer(cl_context, cl_mem_flags, unsigned, cl_int*);
cl_mem CL_API_CALL clCreateFromGLRenderbuffer(cl_context, cl_mem_flags, unsigned, cl_int*);
cl_mem CL_API_CALL clCreateFromGLTexture(cl_context, cl_mem_flags, unsigned, int, unsigned,
                                         cl_int*);
cl_mem CL_API_CALL clCreateFromGLTexture2D(cl_context, cl_mem_flags, unsigned, int, unsigned,
                                           cl_int*);
cl_mem CL_API_CALL clCreateFromGLTexture3D(cl_context, cl_mem_flags, unsigned, int, unsigned,
                                           cl_int*);
cl_int CL_API_CALL clEnqueueAcquireGLObjects(cl_command_queue, cl_uint, const cl_mem*, cl_uint,
                                             const cl_event*, cl_event*);
cl_int CL_API_CALL clEnqueueReleaseGLObjects(cl_command_queue, cl_uint, const cl_mem*, cl_uint,
                                             const cl_event*, cl_event*);
cl_int CL_API_CALL clGetGLObjectInfo(cl_mem, cl_uint*, unsigned*);
cl_int CL_API_CALL clGetGLTextureInfo(cl_mem, cl_uint, std::size_t, void*, std::size_t*);
}
// NOLINTEND(*-inconsistent-declaration-parameter-name)
