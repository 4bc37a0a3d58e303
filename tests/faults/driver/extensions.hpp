// The fake driver's unified memory and command buffers. A test makes a device list them.
#pragma once

#include "commands.hpp"
#include "memory.hpp"
#include "objects.hpp"

namespace fake {

inline void* allocate_on_host(cl_context ctx, const cl_ulong* /*properties*/, std::size_t size,
                              cl_uint alignment, cl_int* /*status*/) {
    return allocate_shared(ctx, 0, size, alignment);
}

inline void* allocate_for_device(cl_context ctx, cl_device_id /*device*/,
                                 const cl_ulong* properties, std::size_t size, cl_uint alignment,
                                 cl_int* status) {
    return allocate_on_host(ctx, properties, size, alignment, status);
}

inline cl_int free_when_unused(cl_context ctx, void* address) {
    finish_all();
    free_shared(ctx, address);
    return CL_SUCCESS;
}

inline recording* create_recording(cl_uint /*queue_count*/, const cl_command_queue* queues,
                                   const cl_ulong* /*properties*/, cl_int* /*status*/) {
    return raw_of<recording*>(create(&at(queues[0])));
}

inline cl_int replay(cl_uint /*queue_count*/, cl_command_queue* /*queues*/, recording* commands,
                     cl_uint /*wait_count*/, const cl_event* /*waits*/, cl_event* done) {
    return enqueue(raw_of<cl_command_queue>(*at(commands).owner), done);
}

/// The type of a function that enqueues.
template <class... Own>
using enqueuing = cl_int(cl_command_queue, Own..., cl_uint, const cl_event*, cl_event*);

/// The type of a function that records, from revision 0.9.5 on.
template <class... Own>
using recorded = cl_int(recording*, cl_command_queue, const cl_ulong*, Own..., cl_uint,
                        const cl_uint*, cl_uint*, void*);

} // namespace fake
