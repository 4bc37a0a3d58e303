// The C calls of cl_intel_unified_shared_memory, which need no element type.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/commands/buffer_calls.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/extension.hpp>
#include <clpp/usm_kind.hpp>

#include <cstddef>
#include <utility>

namespace clpp::detail {

/// Owns one allocation, with the functions of its platform.
class usm_allocation {
public:
    usm_allocation(context ctx, const device& dev, usm_kind kind, std::size_t bytes,
                   std::size_t alignment);

    usm_allocation(const usm_allocation&) = delete;
    usm_allocation& operator=(const usm_allocation&) = delete;
    ~usm_allocation();

    [[nodiscard]] void* address() const noexcept { return address_; }
    [[nodiscard]] cl_context owner() const noexcept { return context_.get(); }

    /// For `bound_argument::set`.
    static cl_int set_argument(cl_kernel kernel, cl_uint index, const void* allocation);

    /// Copies as many bytes as this allocation has; it is one of the two sides.
    void copy(const submission& to, cl_bool blocking, void* into, const void* from) const;

    void fill(const submission& to, const void* value, std::size_t size) const;

    void migrate(const submission& to, cl_mem_migration_flags flags) const;

private:
    using allocate_on_host = void* CL_API_CALL(cl_context, const cl_ulong*, std::size_t, cl_uint,
                                               cl_int*);
    using allocate_for_device = void* CL_API_CALL(cl_context, cl_device_id, const cl_ulong*,
                                                  std::size_t, cl_uint, cl_int*);
    using free_function = cl_int CL_API_CALL(cl_context, void*);
    using set_function = cl_int CL_API_CALL(cl_kernel, cl_uint, const void*);

    struct description {
        const char* call;
        cl_uint capabilities;
        const char* feature;
    };

    static constexpr description describe(usm_kind kind) noexcept {
        switch (kind) {
        case usm_kind::host:
            return {"clHostMemAllocINTEL", 0x4190, "unified memory on the host"};
        case usm_kind::device:
            return {"clDeviceMemAllocINTEL", 0x4191, "unified memory on the device"};
        default:
            return {"clSharedMemAllocINTEL", 0x4192, "unified memory that migrates"};
        }
    }

    /// Calls the function named `call`, whose own parameters have exactly the types of `args`.
    template <class... Args>
    void enqueue(const submission& to, const char* call, Args... args) const {
        using function =
            cl_int CL_API_CALL(cl_command_queue, Args..., cl_uint, const cl_event*, cl_event*);
        require_context(context_of(to.queue), owner(), call, "unified memory");
        if (bytes_ == 0) {
            enqueue_nothing(to);
            return;
        }
        check(extension_.function<function>(call)(to.queue, args..., to.wait_count, to.waits,
                                                  to.done),
              call);
    }

    context context_;
    extension extension_;
    free_function* free_ = extension_.function<free_function>("clMemBlockingFreeINTEL");
    set_function* set_argument_ =
        extension_.function<set_function>("clSetKernelArgMemPointerINTEL");
    std::size_t bytes_;
    void* address_ = nullptr;
};

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/usm_allocation.ipp>
#endif
