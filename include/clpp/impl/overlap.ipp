#pragma once

#include <clpp/detail/commands/overlap.hpp>
#include <clpp/detail/quirks.hpp>

#include <algorithm>
#include <cstdint>

namespace clpp::detail {

/// Where some bytes really are: in the buffer `root`, or without one, in host memory.
struct location {
    cl_mem root;
    std::uintptr_t begin;
    std::size_t size;
};

inline location locate(const footprint& bytes) {
    const auto size_of_object = [&] {
        return query<mem_info, CL_MEM_SIZE>(getter_of(bytes.memory));
    };
    location found{bytes.memory, bytes.offset,
                   bytes.size != SIZE_MAX ? bytes.size : size_of_object()};
    while (true) { // An image may be made from a slice.
        cl_mem parent = nullptr;
        const cl_int status = getter_of(found.root)(CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(void*),
                                                    static_cast<void*>(&parent), nullptr);
        if (status == CL_INVALID_MEM_OBJECT) { // See quirk::forgets_released_objects.
            return found;
        }
        check(status, "clGetMemObjectInfo");
        if (parent == nullptr) {
            break;
        }
        found.begin += query<mem_info, CL_MEM_OFFSET>(getter_of(found.root));
        found.root = parent;
    }
    if (const void* host = query<mem_info, CL_MEM_HOST_PTR>(getter_of(found.root))) {
        return {nullptr, reinterpret_cast<std::uintptr_t>(host) + found.begin, found.size};
    }
    return found;
}

CLPP_DETAIL_BODY void copy_bytes(const submission& to, const footprint& from, const footprint& into,
                                 std::size_t size) {
    const cl_int status = clEnqueueCopyBuffer(to.queue, from.memory, into.memory, from.offset,
                                              into.offset, size, to.wait_count, to.waits, to.done);
    if (status != CL_SUCCESS) {
        fail_with(status, "clEnqueueCopyBuffer", {size, " bytes at offset ", from.offset});
    }
}

CLPP_DETAIL_BODY void repeat_bytes(command_chain& chain, const footprint& seed,
                                   const footprint& into) {
    for (std::size_t filled = 0; filled < into.size;) {
        const std::size_t left = into.size - filled;
        const std::size_t size = filled == 0 ? seed.size : (std::min)(filled, left);
        chain.add(size == left, [&](const submission& step) {
            copy_bytes(step, filled == 0 ? seed : into, {into.memory, into.offset + filled}, size);
        });
        filled += size;
    }
}

CLPP_DETAIL_BODY bool overlap_in_secret(const footprint& a, const footprint& b) {
    if (a.memory == b.memory) {
        return false;
    }
    const location one = locate(a);
    const location other = locate(b);
    return one.root == other.root && one.begin < other.begin + other.size &&
           other.begin < one.begin + one.size;
}

CLPP_DETAIL_BODY footprint unsliced(cl_command_queue queue, const footprint& bytes) {
    auto* const parent = query_raw<cl_mem>(bytes.memory, mem_info::associated_memobject);
    if (parent == nullptr || !has_quirk(queue, quirk::copies_mishandle_slices)) {
        return bytes;
    }
    return {parent, bytes.offset + query<mem_info, CL_MEM_OFFSET>(getter_of(bytes.memory)),
            bytes.size};
}

CLPP_DETAIL_BODY memory make_detour(const submission& to, std::size_t bytes) {
    return memory::adopt(create_buffer(context_of(to), bytes, 1, CL_MEM_READ_WRITE, nullptr));
}

} // namespace clpp::detail
