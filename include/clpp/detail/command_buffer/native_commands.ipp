// The driver's own command buffers (cl_khr_command_buffer), in the revisions that clpp knows.
#pragma once

#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/extension/extension_handle.hpp>
#include <clpp/detail/memory/buffer_storage.hpp>
#include <clpp/extension.hpp>
#include <clpp/range.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace clpp::detail {

inline constexpr const char* command_buffer_extension = "cl_khr_command_buffer";

/// Signatures changed within 0.9, so a revision that clpp has not seen is not called.
constexpr bool is_known_revision(version revision) noexcept {
    return (revision >= version{0, 9, 0} && revision <= version{0, 9, 8}) ||
           (revision.major == 1 && revision.minor == 0);
}

/// Owns one command buffer of the driver, whose commands run one after the other. Recording
/// returns the driver's status.
class native_commands : extension_handle {
public:
    /// Whether the driver has command buffers that can be replayed on `queue` at any moment.
    static bool available(const device& dev, cl_command_queue queue) {
        if (!dev.has_extension(command_buffer_extension)) {
            return false;
        }
        constexpr cl_uint capabilities = 0x12A9;
        constexpr cl_uint required_properties = 0x12AA;
        constexpr cl_bitfield simultaneous_use = 1U << 2U;
        const version revision = extension{dev, command_buffer_extension}.revision();
        const auto properties = query<queue_info, CL_QUEUE_PROPERTIES>(getter_of(queue));
        return is_known_revision(revision) &&
               (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0 &&
               (dev.get_info_as<cl_bitfield>(required_properties) & ~properties) == 0 &&
               (!has_pending_state(revision) ||
                (dev.get_info_as<cl_bitfield>(capabilities) & simultaneous_use) != 0);
    }

    native_commands(const context& ctx, const device& dev)
        : extension_handle{ctx, dev, command_buffer_extension, "command buffer"} {
        release_with("clReleaseCommandBufferKHR");
    }

    cl_int begin(cl_command_queue queue) {
        constexpr std::array<cl_ulong, 3> simultaneous_use{0x1293, 1, 0};
        return create("clCreateCommandBufferKHR", cl_uint{1}, &std::as_const(queue),
                      has_pending_state(functions().revision()) ? simultaneous_use.data()
                                                                : no_properties);
    }

    cl_int launch(cl_kernel kernel, const geometry& shape) {
        return record("clCommandNDRangeKernelKHR", no_properties, kernel, shape.dimensions,
                      shape.offset.data(), shape.global.data(),
                      shape.local[0] != 0 ? shape.local.data() : nullptr);
    }

    cl_int copy(const buffer_bytes& from, const buffer_bytes& into) {
        return record_transfer("clCommandCopyBufferKHR", from.memory, into.memory, from.offset,
                               into.offset, from.size);
    }

    cl_int fill(const buffer_bytes& into, const void* pattern, std::size_t pattern_size) {
        return record_transfer("clCommandFillBufferKHR", into.memory, pattern, pattern_size,
                               into.offset, into.size);
    }

    cl_int finish() { return invoke("clFinalizeCommandBufferKHR"); }

    void replay(const submission& to) const {
        check(enqueue_(0, nullptr, get(), to.wait_count, to.waits, to.done),
              "clEnqueueCommandBufferKHR");
    }

private:
    using sync_point = cl_uint;
    using enqueue_function = cl_int CL_API_CALL(cl_uint, cl_command_queue*, void*, cl_uint,
                                                const cl_event*, cl_event*);

    static constexpr const cl_ulong* no_properties = nullptr;

    /// Before revision 0.9.8, a flag was needed to replay a buffer while its last replay was
    /// pending.
    static constexpr bool has_pending_state(version revision) noexcept {
        return revision < version{0, 9, 8};
    }

    /// Calls the function named `call`, whose own parameters have exactly the types of `args`.
    template <class... Args>
    cl_int record(const char* call, Args... args) {
        constexpr void* no_mutable_handle = nullptr;
        const sync_point previous = last_;
        const bool waits = std::exchange(any_recorded_, true);
        return invoke(call, cl_command_queue{}, args..., cl_uint{waits ? 1U : 0U},
                      waits ? &previous : nullptr, &last_, no_mutable_handle);
    }

    /// Since revision 0.9.5 every command takes a list of properties; before, only launches did.
    template <class... Args>
    cl_int record_transfer(const char* call, Args... args) {
        return functions().revision() >= version{0, 9, 5} ? record(call, no_properties, args...)
                                                          : record(call, args...);
    }

    enqueue_function* enqueue_ =
        functions().function<enqueue_function>("clEnqueueCommandBufferKHR");
    sync_point last_ = 0;
    bool any_recorded_ = false;
};

} // namespace clpp::detail
