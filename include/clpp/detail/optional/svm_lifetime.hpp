// When shared virtual memory is freed.
//
// clSVMFree frees at once, even under a running kernel. A buffer's destructor callback may come too
// early (quirk::destructor_callbacks_run_early), and NVIDIA's clEnqueueSVMFree corrupts other
// memory (quirk::enqueued_svm_free_corrupts). So each command reports its queue to the memory's
// resource. When the resource dies, it puts a fence on each of those queues, and the last fence to
// complete frees the memory.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/memory/resource.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace clpp::detail {

/// Two calls of OpenCL 2.0. Inline code passes them to the compiled code as pointers, so that only
/// a program that uses them references their symbols.
struct svm_calls {
    void*(CL_API_CALL* allocate)(cl_context, cl_bitfield, std::size_t, cl_uint);
    void(CL_API_CALL* release)(cl_context, void*);
};

inline svm_calls core_svm_calls() noexcept { return {clSVMAlloc, clSVMFree}; }

/// One allocation, freed with the last pointer to it. With no `bytes` its address is NULL.
std::shared_ptr<const void> allocate_svm(svm_calls calls, const context& ctx, cl_bitfield flags,
                                         std::size_t bytes, std::size_t alignment);

/// A resource that keeps `block` until the commands that were reported to it are done.
std::shared_ptr<resource> make_svm_resource(const context& ctx, std::shared_ptr<const void> block);

/// One resource for several, all of which a kernel reaches through the first.
std::shared_ptr<resource> join_resources(std::span<resource* const> parts);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/optional/svm_lifetime.ipp>
#endif
