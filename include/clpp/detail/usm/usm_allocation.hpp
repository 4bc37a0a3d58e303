// The C calls of cl_intel_unified_shared_memory, which need no element type.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/extension/extension_handle.hpp>
#include <clpp/detail/memory/resource.hpp>
#include <clpp/detail/queue/buffer_calls.hpp>
#include <clpp/usm_kind.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace clpp::detail {

/// Owns one allocation, with the functions of its platform.
class usm_allocation : public extension_handle {
public:
    usm_allocation(const context& ctx, const device& dev, usm_kind kind, std::size_t bytes,
                   std::size_t alignment);

    usm_allocation(const usm_allocation&) = delete;
    usm_allocation& operator=(const usm_allocation&) = delete;
    ~usm_allocation();

    [[nodiscard]] void* address() const noexcept { return get(); }

    /// The resource that collects the queues which use the memory.
    [[nodiscard]] resource* users() const noexcept { return users_.get(); }

    /// For `bound_argument::set`.
    static cl_int set_argument(cl_kernel kernel, cl_uint index, const void* allocation);

    /// Copies as many bytes as this allocation has; it is one of the two sides.
    void copy(const submission& to, cl_bool blocking, void* into, const void* from) const;

    void fill(const submission& to, const void* value, std::size_t size) const;

    void migrate(const submission& to, cl_mem_migration_flags flags) const;

private:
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

    free_function* free_ = functions().function<free_function>("clMemBlockingFreeINTEL");
    set_function* set_argument_ =
        functions().function<set_function>("clSetKernelArgMemPointerINTEL");
    std::size_t bytes_;
    std::shared_ptr<resource> users_;
};

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/usm/usm_allocation.ipp>
#endif
