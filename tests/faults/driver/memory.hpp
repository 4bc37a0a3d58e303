// The fake driver's buffers, images, samplers, pipes and shared memory.
#pragma once

#include "objects.hpp"

#include <array>

#include <cstdlib>

namespace fake {

inline object& create_memory(object& owner, cl_context ctx, cl_mem_object_type type,
                             cl_mem_flags flags, std::size_t size) {
    object& memory = create(&owner);
    memory.set(CL_MEM_CONTEXT, ctx);
    memory.set(CL_MEM_TYPE, type);
    memory.set(CL_MEM_FLAGS, flags);
    memory.set(CL_MEM_SIZE, size);
    memory.set(CL_MEM_HOST_PTR, static_cast<void*>(nullptr));
    memory.set(CL_MEM_OFFSET, std::size_t{0});
    memory.set(CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem{});
    memory.on_destroy.emplace_back([&memory] { memory.storage = std::vector<char>{}; });
    return memory;
}

inline cl_int get_memory_info(cl_mem memory, cl_uint name, std::size_t size, void* out,
                              std::size_t* size_ret) {
    at(memory).set(CL_MEM_REFERENCE_COUNT, static_cast<cl_uint>(at(memory).references));
    return get_info(memory, name, size, out, size_ret);
}

inline cl_mem create_buffer(cl_context ctx, cl_mem_flags flags, std::size_t size, void* host,
                            cl_int* status) {
    if (state.buffers_left == 0) {
        *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
        return nullptr;
    }
    state.buffers_left -= state.buffers_left > 0 ? 1 : 0;
    object& buffer = create_memory(at(ctx), ctx, CL_MEM_OBJECT_BUFFER, flags, size);
    buffer.set(CL_MEM_HOST_PTR, (flags & CL_MEM_USE_HOST_PTR) != 0 ? host : nullptr);
    return raw_of<cl_mem>(buffer);
}

inline cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type /*type*/,
                                const void* info, cl_int* /*status*/) {
    const auto& region = *static_cast<const cl_buffer_region*>(info);
    object& slice = create_memory(at(parent), at(parent).get<cl_context>(CL_MEM_CONTEXT),
                                  CL_MEM_OBJECT_BUFFER, flags, region.size);
    slice.set(CL_MEM_OFFSET, region.origin);
    slice.set(CL_MEM_ASSOCIATED_MEMOBJECT, parent);
    return raw_of<cl_mem>(slice);
}

/// Pixels have four bytes, whatever the format.
inline cl_mem create_image(cl_context ctx, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* shape, void* /*host*/, cl_int* /*status*/) {
    const std::size_t row = 4 * shape->image_width;
    object& image = create_memory(at(ctx), ctx, shape->image_type, flags,
                                  row * std::max<std::size_t>(shape->image_height, 1));
    image.set(CL_IMAGE_FORMAT, *format);
    image.set(CL_IMAGE_ELEMENT_SIZE, std::size_t{4});
    image.set(CL_IMAGE_ROW_PITCH, row);
    image.set(CL_IMAGE_WIDTH, shape->image_width);
    image.set(CL_IMAGE_HEIGHT, shape->image_height);
    image.set(CL_IMAGE_DEPTH, shape->image_depth);
    image.set(CL_IMAGE_ARRAY_SIZE, shape->image_array_size);
    return raw_of<cl_mem>(image);
}

inline cl_int get_image_formats(cl_context /*ctx*/, cl_mem_flags /*flags*/,
                                cl_mem_object_type /*type*/, cl_uint size, cl_image_format* out,
                                cl_uint* size_ret) {
    constexpr std::array<cl_image_format, 2> all{{{CL_RGBA, CL_UNORM_INT8}, {CL_R, CL_FLOAT}}};
    if (out != nullptr) {
        std::copy_n(all.begin(), std::min<std::size_t>(size, all.size()), out);
    }
    if (size_ret != nullptr) {
        *size_ret = all.size();
    }
    return CL_SUCCESS;
}

inline cl_sampler create_sampler(cl_context ctx, cl_bool /*normalized*/,
                                 cl_addressing_mode /*addressing*/, cl_filter_mode /*filter*/,
                                 cl_int* /*status*/) {
    object& sampler = create(&at(ctx));
    sampler.set(CL_SAMPLER_CONTEXT, ctx);
    return raw_of<cl_sampler>(sampler);
}

inline cl_sampler create_sampler_with_properties(cl_context ctx,
                                                 const cl_sampler_properties* /*properties*/,
                                                 cl_int* status) {
    return create_sampler(ctx, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, status);
}

inline cl_mem create_pipe(cl_context ctx, cl_mem_flags flags, cl_uint packet_size, cl_uint packets,
                          const cl_pipe_properties* /*properties*/, cl_int* /*status*/) {
    object& pipe =
        create_memory(at(ctx), ctx, CL_MEM_OBJECT_PIPE, flags, std::size_t{packet_size} * packets);
    pipe.set(CL_PIPE_PACKET_SIZE, packet_size);
    pipe.set(CL_PIPE_MAX_PACKETS, packets);
    return raw_of<cl_mem>(pipe);
}

inline void* allocate_shared(cl_context /*ctx*/, cl_svm_mem_flags /*flags*/, std::size_t size,
                             cl_uint /*alignment*/) {
    ++state.references;
    return std::calloc(size, 1);
}

inline void free_shared(cl_context /*ctx*/, void* address) {
    state.references -= address != nullptr ? 1 : 0;
    std::free(address);
}

} // namespace fake
