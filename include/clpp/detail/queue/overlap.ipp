// Copies between two OpenCL objects that share memory: slices of one buffer, an image and the
// buffer that it was made from, or buffers over the same host memory.
//
// Within one object, every driver refuses an overlap. Between two objects, some drivers give wrong
// data instead (quirk::overlap_goes_unnoticed). So such a copy goes through a temporary buffer.
#pragma once

#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/buffer_storage.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace clpp::detail {

/// The bytes of a memory object that a command may touch.
struct footprint {
    cl_mem memory = nullptr;
    std::size_t offset = 0;
    std::size_t size = SIZE_MAX; ///< The default stands for the whole object.
};

inline footprint footprint_of(const buffer_bytes& bytes) noexcept {
    return {bytes.memory, bytes.offset, bytes.size};
}

/// Where some bytes really are: in the buffer `root`, or without one, in host memory.
struct location {
    cl_mem root;
    std::uintptr_t begin;
    std::size_t size;

    [[nodiscard]] bool overlaps(const location& other) const noexcept {
        return root == other.root && begin < other.begin + other.size && other.begin < begin + size;
    }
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
        // Intel's driver has forgotten a parent without handles (quirk::forgets_released_objects).
        if (status == CL_INVALID_MEM_OBJECT) {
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

inline void copy_bytes(const submission& to, const footprint& from, const footprint& into,
                       std::size_t size) {
    const cl_int status = clEnqueueCopyBuffer(to.queue, from.memory, into.memory, from.offset,
                                              into.offset, size, to.wait_count, to.waits, to.done);
    if (status != CL_SUCCESS) {
        fail_with(status, "clEnqueueCopyBuffer", {size, " bytes at offset ", from.offset});
    }
}

/// Ends `chain` with copies that fill `into`: first from `seed`, then doubling what is there.
inline void repeat_bytes(command_chain& chain, const footprint& seed, const footprint& into) {
    for (std::size_t filled = 0; filled < into.size;) {
        const std::size_t left = into.size - filled;
        const std::size_t size = filled == 0 ? seed.size : (std::min)(filled, left);
        chain.add(size == left, [&](const submission& step) {
            copy_bytes(step, filled == 0 ? seed : into, {into.memory, into.offset + filled}, size);
        });
        filled += size;
    }
}

/// Whether these are different objects that have bytes in common.
inline bool overlap_across_objects(const footprint& a, const footprint& b) {
    return a.memory != b.memory && locate(a).overlaps(locate(b));
}

/// PoCL and rusticl mishandle slices in some copies (quirk::copies_mishandle_slices). For them,
/// this gives the same bytes as a part of the slice's buffer.
inline footprint unsliced(cl_command_queue queue, const footprint& bytes) {
    auto* const parent = query_raw<cl_mem>(bytes.memory, mem_info::associated_memobject);
    if (parent == nullptr || !has_quirk(queue, quirk::copies_mishandle_slices)) {
        return bytes;
    }
    return {parent, bytes.offset + query<mem_info, CL_MEM_OFFSET>(getter_of(bytes.memory)),
            bytes.size};
}

/// A new buffer of `bytes` for a command.
inline memory make_temporary(const submission& to, std::size_t bytes) {
    return memory::adopt(create_buffer(context_of(to), bytes, 1, CL_MEM_READ_WRITE, nullptr));
}

/// Enqueues `fetch` and then `store`, which copy to and from a temporary buffer of `bytes`.
template <std::invocable<const submission&, cl_mem> Fetch,
          std::invocable<const submission&, cl_mem> Store>
void copy_through_temporary(const submission& to, std::size_t bytes, const Fetch& fetch,
                            const Store& store) {
    const memory temporary = make_temporary(to, bytes);
    command_chain chain{to};
    chain.add(false, [&](const submission& step) { fetch(step, temporary.get()); });
    chain.add(true, [&](const submission& step) { store(step, temporary.get()); });
}

} // namespace clpp::detail
