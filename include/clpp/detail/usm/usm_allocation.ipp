#pragma once

#include <clpp/detail/base/deferred_release.hpp>
#include <clpp/detail/base/tasks.hpp>
#include <clpp/detail/memory/queue_set.ipp>
#include <clpp/detail/usm/usm_allocation.hpp>

#include <algorithm>
#include <new>

namespace clpp::detail {

class usm_users final : public resource {
public:
    explicit usm_users(const context& ctx) : resource{ctx} { ask_for_reports(); }

    void note_use(queue_state& queue) override { queues.add(queue); }

    queue_set queues;
};

/// The driver's free waits for the commands that use the memory, so it is deferred where that could
/// deadlock.
inline bool must_defer_free(const queue_set::list& users) noexcept {
    return this_thread.in_driver_callback || std::ranges::any_of(users, [](const auto& queue) {
               return queue->events().waits_for_user_event();
           });
}

struct unfreed_usm {
    cl_int(CL_API_CALL* free)(cl_context, void*);
    context owner;
    void* address;
    queue_set::list users;

    static void release(void* deferred) noexcept {
        std::unique_ptr<unfreed_usm> memory{static_cast<unfreed_usm*>(deferred)};
        if (must_defer_free(memory->users)) {
            defer_release(release, memory.release());
        } else {
            memory->free(memory->owner.get(), memory->address);
        }
    }
};

CLPP_DETAIL_BODY usm_allocation::usm_allocation(const context& ctx, const device& dev,
                                                usm_kind kind, std::size_t bytes,
                                                std::size_t alignment)
    : extension_handle{ctx, dev, "cl_intel_unified_shared_memory", "unified memory"},
      bytes_{bytes} {
    const auto [call, capabilities, feature] = describe(kind);
    raw(ctx, call);
    users_ = std::make_shared<usm_users>(ctx);
    require_member(dev, ctx.devices(), call, "context");
    if (dev.get_info_as<cl_bitfield>(capabilities) == 0) {
        fail_unsupported(dev, call, feature);
    }
    if (bytes == 0) {
        return;
    }
    require_allocatable(ctx, bytes, call);
    const cl_uint aligned = alignment > sizeof(cl_long16) ? static_cast<cl_uint>(alignment) : 0;
    constexpr const cl_ulong* no_properties = nullptr;
    const cl_int status = kind == usm_kind::host
                              ? create(call, owner(), no_properties, bytes, aligned)
                              : create(call, owner(), dev.get(), no_properties, bytes, aligned);
    if (status != CL_SUCCESS) {
        fail_with(status, call, {bytes, " bytes"});
    }
}

CLPP_DETAIL_BODY usm_allocation::~usm_allocation() {
    if (address() == nullptr || is_forked_child) {
        return;
    }
    queue_set::list users = static_cast<usm_users&>(*users_).queues.take();
    if (!must_defer_free(users)) {
        free_(owner(), address());
    } else if (auto* kept = new (std::nothrow)
                   unfreed_usm{free_, take_context(), address(), std::move(users)}) {
        defer_release(unfreed_usm::release, kept);
    }
}

CLPP_DETAIL_BODY cl_int usm_allocation::set_argument(cl_kernel kernel, cl_uint index,
                                                     const void* allocation) {
    const auto& self = *static_cast<const usm_allocation*>(allocation);
    return self.address() != nullptr ? self.set_argument_(kernel, index, self.address())
                                     : clSetKernelArg(kernel, index, sizeof(void*), nullptr);
}

CLPP_DETAIL_BODY void usm_allocation::copy(const submission& to, cl_bool blocking, void* into,
                                           const void* from) const {
    users_->note_use(*to.state);
    enqueue(to, "clEnqueueMemcpyINTEL", blocking, into, from, bytes_);
}

CLPP_DETAIL_BODY void usm_allocation::fill(const submission& to, const void* value,
                                           std::size_t size) const {
    constexpr const char* call = "clEnqueueMemFillINTEL";
    const std::size_t period = fill_period(value, size);
    if (period == 0) {
        fail<argument_error>(
            CL_INVALID_VALUE, call,
            {"the size of a value to fill with is a power of two up to 128 bytes, not ", size});
    }
    users_->note_use(*to.state);
    enqueue(to, call, address(), value, period, bytes_);
}

CLPP_DETAIL_BODY void usm_allocation::migrate(const submission& to,
                                              cl_mem_migration_flags flags) const {
    users_->note_use(*to.state);
    try {
        enqueue(to, "clEnqueueMigrateMemINTEL", static_cast<const void*>(address()), bytes_, flags);
    } catch (const error& refusal) {
        // The extension lets a driver refuse the flags 0. The memory then moves at its first
        // use.
        if (flags != 0 || refusal.code() != CL_INVALID_VALUE) {
            throw;
        }
        enqueue_nothing(to);
    }
}

} // namespace clpp::detail
