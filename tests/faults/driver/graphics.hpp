// The fake driver's imports, semaphores and sharing with OpenGL. A test makes a device list them.
#pragma once

#include "commands.hpp"
#include "devices.hpp"
#include "memory.hpp"
#include "objects.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <span>

namespace fake {

/// Records a list of properties. A descriptor in it is closed when `importer` dies.
inline void take_properties(object& importer, const cl_ulong* list) {
    state.properties.clear();
    while (list != nullptr && *list != 0) {
        const cl_ulong name = *list;
        const cl_ulong* end = list + 2;
        if (name == 0x2051 || name == 0x2053) { // Lists of devices, which end with 0.
            while (*end++ != 0) {
            }
        }
        const auto descriptor = static_cast<int>(list[1]);
        if ((name == 0x2060 || name == 0x2067 || name == 0x2055 || name == 0x2058) &&
            descriptor != -1) {
            importer.on_destroy.emplace_back([descriptor] {
                if (close(descriptor) != 0) {
                    state.misuses.emplace_back("a descriptor of the driver's was closed");
                }
            });
        }
        state.properties.insert(state.properties.end(), list, end);
        list = end;
    }
}

inline cl_mem create_buffer_with_properties(cl_context ctx, const cl_mem_properties* properties,
                                            cl_mem_flags flags, std::size_t size, void* host,
                                            cl_int* status) {
    cl_mem buffer = create_buffer(ctx, flags, size, host, status);
    take_properties(at(buffer), properties);
    return buffer;
}

inline cl_mem create_image_with_properties(cl_context ctx, const cl_mem_properties* properties,
                                           cl_mem_flags flags, const cl_image_format* format,
                                           const cl_image_desc* shape, void* host, cl_int* status) {
    cl_mem image = create_image(ctx, flags, format, shape, host, status);
    if (shape->image_row_pitch != 0) {
        at(image).set(CL_IMAGE_ROW_PITCH, shape->image_row_pitch);
    }
    take_properties(at(image), properties);
    return image;
}

inline semaphore* create_semaphore(cl_context ctx, const cl_ulong* properties, cl_int* /*status*/) {
    object& made = create(&at(ctx));
    take_properties(made, properties);
    return raw_of<semaphore*>(made);
}

inline cl_int use_semaphores(cl_command_queue queue, cl_uint size, semaphore* const* semaphores,
                             const cl_ulong* /*payloads*/, cl_uint /*wait_count*/,
                             const cl_event* /*waits*/, cl_event* done) {
    if (size != 1 || !at(semaphores[0]).alive()) {
        state.misuses.emplace_back("a command got no live semaphore");
    }
    return enqueue(queue, done);
}

template <bool Acquires>
cl_int pass_objects(cl_command_queue queue, cl_uint size, const cl_mem* objects,
                    cl_uint /*wait_count*/, const cl_event* /*waits*/, cl_event* done) {
    for (cl_mem memory : std::span{objects, size}) {
        if (std::exchange(at(memory).acquired, Acquires) == Acquires) {
            state.misuses.emplace_back("an object was acquired or released twice");
        }
        state.acquired += Acquires ? 1 : -1;
    }
    if (!Acquires && state.gl_release_blocks && state.unset_user_events != 0) {
        state.misuses.emplace_back("a release waits for a user event that is not set");
    }
    return enqueue(queue, done);
}

/// Of the GPUs, the integrated one runs OpenGL.
inline cl_int get_gl_context_info(const cl_context_properties* properties, cl_uint /*name*/,
                                  std::size_t size, void* out, std::size_t* size_ret) {
    if (state.is_intel_gpu && dlsym(RTLD_DEFAULT, "glGetString") == nullptr) {
        state.misuses.emplace_back("the driver has called a null glGetString");
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    for (object* dev : at(reinterpret_cast<cl_platform_id>(properties[5])).children) {
        if (dev->info[CL_DEVICE_NAME] == "Integrated graphics") {
            return answer(bytes(dev), false, size, out, size_ret);
        }
    }
    return CL_INVALID_OPERATION;
}

/// Every buffer of OpenGL has 64 bytes, and the name 0 stands for none.
inline cl_mem create_from_gl_buffer(cl_context ctx, cl_mem_flags flags, unsigned name,
                                    cl_int* status) {
    *status = name != 0 ? CL_SUCCESS : CL_INVALID_GL_OBJECT;
    state.properties = {name};
    return name != 0 ? create_buffer(ctx, flags, 64, nullptr, status) : nullptr;
}

/// Every texture has 4 x 4 pixels, or 4 x 4 x 4.
inline cl_mem create_from_gl_texture(cl_context ctx, cl_mem_flags flags, unsigned target, int level,
                                     unsigned name, cl_int* status) {
    constexpr unsigned texture_3d = 0x806F;
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    cl_image_desc shape{};
    shape.image_type = target == texture_3d ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = shape.image_height = shape.image_depth = 4;
    state.properties = {name, target, static_cast<cl_ulong>(level)};
    return create_image(ctx, flags, &format, &shape, nullptr, status);
}

inline cl_mem create_from_gl_renderbuffer(cl_context ctx, cl_mem_flags flags, unsigned name,
                                          cl_int* status) {
    return create_from_gl_texture(ctx, flags, 0, 0, name, status);
}

} // namespace fake
