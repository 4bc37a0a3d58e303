// The C calls of cl_intel_unified_shared_memory, which need no element type.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/commands/buffer_calls.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/extension.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace clpp {

/// Where unified shared memory lies, and who may touch it.
enum class usm_kind : std::uint8_t {
    host,   ///< On the host; the devices reach it there.
    device, ///< On one device; the host needs commands.
    shared, ///< Wherever it was last used, of the host and one device.
};

namespace detail {

/// Owns one allocation, with the functions of its platform.
class usm_allocation {
public:
    usm_allocation(context ctx, const device& dev, usm_kind kind, std::size_t bytes,
                   std::size_t alignment)
        : context_{std::move(ctx)}, extension_{dev, "cl_intel_unified_shared_memory"},
          bytes_{bytes} {
        const auto [call, capabilities, feature] = describe(kind);
        raw(context_, call);
        require_member(dev, context_.devices(), call, "context");
        if (dev.get_info_as<cl_bitfield>(capabilities) == 0) {
            fail_unsupported(dev, call, feature);
        }
        if (bytes == 0) {
            return;
        }
        require_allocatable(context_, bytes, call);
        const cl_uint aligned = alignment > sizeof(cl_long16) ? static_cast<cl_uint>(alignment) : 0;
        cl_int status = CL_SUCCESS;
        address_ = kind == usm_kind::host
                       ? extension_.function<allocate_on_host>(call)(context_.get(), nullptr, bytes,
                                                                     aligned, &status)
                       : extension_.function<allocate_for_device>(call)(
                             context_.get(), dev.get(), nullptr, bytes, aligned, &status);
        if (status != CL_SUCCESS) {
            fail_with(status, call, {bytes, " bytes"});
        }
    }

    usm_allocation(const usm_allocation&) = delete;
    usm_allocation& operator=(const usm_allocation&) = delete;
    ~usm_allocation() {
        if (address_ != nullptr) {
            free_(context_.get(), address_);
        }
    }

    [[nodiscard]] void* address() const noexcept { return address_; }
    [[nodiscard]] cl_context owner() const noexcept { return context_.get(); }

    cl_int set_argument(cl_kernel kernel, cl_uint index) const noexcept {
        return address_ != nullptr ? set_argument_(kernel, index, address_)
                                   : clSetKernelArg(kernel, index, sizeof(void*), nullptr);
    }

    /// Copies as many bytes as this allocation has; it is one of the two sides.
    void copy(const submission& to, cl_bool blocking, void* into, const void* from) const {
        enqueue(to, "clEnqueueMemcpyINTEL", blocking, into, from, bytes_);
    }

    void fill(const submission& to, const void* value, std::size_t size) const {
        constexpr const char* call = "clEnqueueMemFillINTEL";
        const std::size_t period = fill_period(value, size);
        if (period == 0) {
            fail<argument_error>(
                CL_INVALID_VALUE, call,
                {"the size of a value to fill with is a power of two up to 128 bytes, not ", size});
        }
        enqueue(to, call, address_, value, period, bytes_);
    }

    void migrate(const submission& to, cl_mem_migration_flags flags) const {
        try {
            enqueue(to, "clEnqueueMigrateMemINTEL", static_cast<const void*>(address_), bytes_,
                    flags);
        } catch (const error& refusal) {
            // The extension lets a driver refuse the flags 0. The memory then moves at its first
            // use.
            if (flags != 0 || refusal.code() != CL_INVALID_VALUE) {
                throw;
            }
            enqueue_nothing(to);
        }
    }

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

} // namespace detail
} // namespace clpp
