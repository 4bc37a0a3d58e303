// Copies between two OpenCL objects that share memory: slices of one buffer, an image and the
// buffer that it was made from, or buffers over the same host memory.
//
// Within one object, every driver refuses an overlap. Between two, some give wrong data instead
// (quirk::overlap_goes_unnoticed), so such a copy takes a detour through a temporary buffer.
#pragma once

#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/buffer_storage.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace clpp::detail {

/// The bytes of a memory object that a command may touch.
struct footprint {
    cl_mem memory = nullptr;
    std::size_t offset = 0;
    std::size_t size = SIZE_MAX; ///< This stands for all of the object.
};

inline footprint footprint_of(const buffer_bytes& bytes) noexcept {
    return {bytes.memory, bytes.offset, bytes.size};
}

void copy_bytes(const submission& to, const footprint& from, const footprint& into,
                std::size_t size);

/// Ends `chain` with copies that fill `into`: first from `seed`, then doubling what is there.
void repeat_bytes(command_chain& chain, const footprint& seed, const footprint& into);

/// Whether these are different objects that have bytes in common.
bool overlap_in_secret(const footprint& a, const footprint& b);

/// The same bytes, but of the slice's buffer, if `queue` has quirk::copies_mishandle_slices.
footprint unsliced(cl_command_queue queue, const footprint& bytes);

/// A new buffer of `bytes` for a command.
memory make_detour(const submission& to, std::size_t bytes);

/// Enqueues `fetch` and then `store`, which copy to and from a temporary buffer of `bytes`.
template <std::invocable<const submission&, cl_mem> Fetch,
          std::invocable<const submission&, cl_mem> Store>
void copy_by_detour(const submission& to, std::size_t bytes, const Fetch& fetch,
                    const Store& store) {
    const memory detour = make_detour(to, bytes);
    command_chain chain{to};
    chain.add(false, [&](const submission& step) { fetch(step, detour.get()); });
    chain.add(true, [&](const submission& step) { store(step, detour.get()); });
}

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/overlap.ipp>
#endif
