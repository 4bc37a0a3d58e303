// The C calls of cl_khr_semaphore and cl_khr_external_semaphore.
#pragma once

#include <clpp/detail/extension/extension_handle.hpp>
#include <clpp/external_handle.hpp>

#include <cstdint>
#include <vector>

namespace clpp::detail {

/// What the copies of a `semaphore` share.
class imported_semaphore : public extension_handle {
public:
    static constexpr const char* call = "clCreateSemaphoreWithPropertiesKHR";

    imported_semaphore(const context& ctx, const device& dev, cl_ulong handle_type,
                       external_handle& exported)
        : extension_handle{ctx, dev, "cl_khr_semaphore", "semaphore"}, device_{dev} {
        constexpr cl_ulong type = 0x203D;
        constexpr cl_ulong binary = 1;
        std::vector<cl_ulong> properties{type, binary, handle_type, handle_access::value(exported)};
        if (ctx.devices().size() > 1) {
            const auto id = reinterpret_cast<std::uintptr_t>(dev.get());
            properties.insert(properties.end(), {device_list_property(), id, 0});
        }
        properties.push_back(0);

        release_with("clReleaseSemaphoreKHR");
        check(create(call, owner(), static_cast<const cl_ulong*>(properties.data())), call);
        handle_access::give_up(exported);
    }

    void wait(const submission& to) const { submit(to, "clEnqueueWaitSemaphoresKHR"); }

    void signal(const submission& to) const {
        submit(to, "clEnqueueSignalSemaphoresKHR");
        check(clFlush(to.queue), "clFlush");
    }

private:
    /// Before revision 0.9.1, semaphores used the same property as memory objects for their
    /// devices.
    [[nodiscard]] cl_ulong device_list_property() const noexcept {
        return functions().revision() == version{0, 9, 0} ? 0x2051 : 0x2053;
    }

    void submit(const submission& to, const char* name) const {
        require_context(context_of(to).get(), owner(), name, "semaphore");
        if (query_raw<cl_device_id>(to.queue, queue_info::device) != device_.get()) {
            fail<argument_error>(CL_INVALID_COMMAND_QUEUE, name,
                                 {"the semaphore was imported for the device \"",
                                  device_.get_info<CL_DEVICE_NAME>(),
                                  "\", but the queue is on another"});
        }
        void* const self = get();
        constexpr const cl_ulong* no_payloads = nullptr;
        enqueue(to, name, cl_uint{1}, &self, no_payloads);
    }

    device device_;
};

} // namespace clpp::detail
