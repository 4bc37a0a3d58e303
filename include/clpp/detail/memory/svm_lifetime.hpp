// When shared virtual memory is freed.
//
// clSVMFree frees at once, even under a running kernel. A destructor callback of the buffer cannot
// tell when that is safe (quirk::destructor_callbacks_run_early), and clEnqueueSVMFree is no way
// out (quirk::enqueued_svm_free_corrupts). So commands report their queues to a lease. When that
// dies it puts a marker on each queue, and the last marker to pass frees the memory.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/memory/lease.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace clpp::detail {

/// One allocation, freed by the destructor.
class svm_block {
public:
    /// With no `bytes` it allocates nothing.
    svm_block(const context& ctx, cl_bitfield flags, std::size_t bytes, std::size_t alignment)
        : owner_{ctx} {
        if (bytes == 0) {
            return;
        }
        const cl_uint wanted = alignment > sizeof(cl_long16) ? static_cast<cl_uint>(alignment) : 0;
        // See quirk::svm_allocation_fails_after_free.
        for (int attempt = 0; attempt < 8 && address_ == nullptr; ++attempt) {
            address_ = clSVMAlloc(ctx.get(), flags, bytes, wanted);
        }
        if (address_ == nullptr) {
            fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, "clSVMAlloc",
                 {"the driver has no ", bytes, " bytes at an alignment of ", alignment});
        }
    }
    svm_block(const svm_block&) = delete;
    svm_block& operator=(const svm_block&) = delete;
    ~svm_block() {
        if (address_ != nullptr) {
            clSVMFree(owner_.get(), address_);
        }
    }

    [[nodiscard]] void* address() const noexcept { return address_; }

private:
    context owner_;
    void* address_ = nullptr;
};

/// A lease that keeps `block` until the commands that were reported to it are done.
std::shared_ptr<lease> lease_until_idle(std::shared_ptr<const svm_block> block,
                                        cl_context its_context);

/// One lease for several, all of which a kernel reaches through one argument.
std::shared_ptr<lease> join_leases(std::span<lease* const> parts);

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/svm_lifetime.ipp>
#endif
