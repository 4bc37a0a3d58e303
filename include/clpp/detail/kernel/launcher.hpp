// The state that the copies of a kernel share, and the launch itself.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/kernel/binding.hpp>
#include <clpp/detail/kernel/constant_arguments.hpp>
#include <clpp/detail/kernel/link_list.hpp>
#include <clpp/detail/kernel/memory_check.hpp>
#include <clpp/detail/kernel/signature.hpp>
#include <clpp/detail/kernel/work_groups.hpp>
#include <clpp/range.hpp>

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace clpp::detail {

/// An argument given to `set_arg`. OpenCL keeps none alive until the launch, so clpp keeps a copy.
struct kept_argument {
    std::shared_ptr<const void> copy;
    bound_argument bound; ///< Borrows from the copy.
};

template <bindable T>
kept_argument keep(const T& given) {
    const auto copy = std::make_shared<const T>(given);
    return {copy, binding<T>::bind(*copy)};
}

/// Checks and enqueues the launches of one `cl_kernel`. That holds one set of arguments, so one
/// lock spans setting them and enqueueing.
///
/// What a launch has checked is remembered. The next one with the same types on the same queue runs
/// only the code in this header, and allocates nothing.
class launcher {
public:
    /// `set_elsewhere`: the kernel comes from other code, which may have set its arguments.
    CLPP_DETAIL_COLD launcher(cl_kernel kernel, signature its_signature, bool set_elsewhere);
    launcher(const launcher&) = delete;
    launcher& operator=(const launcher&) = delete;
    CLPP_DETAIL_COLD ~launcher();

    [[nodiscard]] const signature& get_signature() const noexcept { return signature_; }
    [[nodiscard]] const std::string& name() const noexcept { return signature_.kernel_name; }

    template <bindable... Args>
    void launch(const submission& to, const geometry& shape, const Args&... args) {
        std::unique_lock held{mutex_};
        if (accepted_types_ != argument_types<Args...>.data()) [[unlikely]] {
            accept(argument_types<Args...>, held);
        }
        cl_uint index = 0;
        std::size_t local_bytes = 0;
        const auto pass = [&](const bound_argument& argument) {
            set(index++, argument);
            note_use(argument.lent, to.queue);
            local_bytes = add_sizes(local_bytes, argument.local_bytes());
        };
        (pass(binding<Args>::bind(args)), ...);
        enqueue(to, shape, local_bytes);
    }

    /// Launches with the arguments of `preset`.
    void launch(const submission& to, const geometry& shape);

    /// Sets one argument for the launches that pass none.
    void preset(std::size_t index, const argument_type& type, kept_argument argument);

    /// Makes the checks of a launch with the arguments of `preset`, but does not enqueue it.
    /// Returns the limits that the launch must fit.
    group_limits rehearse(cl_command_queue queue);

private:
    struct slot {
        bool is_set = false;
        kept_argument argument{};
    };

    void set(cl_uint index, const bound_argument& argument) {
        if (argument.context && *argument.context != context_) [[unlikely]] {
            fail_foreign(index, *argument.context);
        }
        if (argument.local_bytes() > INT32_MAX)
            [[unlikely]] { // See quirk::allocates_local_arguments.
            fail_local_size(signature_, index, argument.size);
        }
        if (argument.host_alignment != fully_aligned) [[unlikely]] {
            require_alignment(context_, signature_, index, argument);
        }
        const cl_int status = argument.set != nullptr
                                  ? argument.set(kernel_, index, argument.value)
                                  : clSetKernelArg(kernel_, index, argument.size, argument.value);
        if (status != CL_SUCCESS) [[unlikely]] {
            fail_binding(index, status);
        }
        constants_.note(index, argument);
    }

    void require_launchable(cl_command_queue queue, std::size_t local_bytes) {
        if (queue != known_queue_) [[unlikely]] {
            switch_queue(queue);
        }
        if (local_bytes >= unchecked_local_bytes_) [[unlikely]] {
            check_local_memory(local_bytes);
        }
    }

    void enqueue(const submission& to, const geometry& shape, std::size_t local_bytes) {
        require_launchable(to.queue, local_bytes);
        if (shape.dimensions != 1 || !is_ordinary_size(shape.global[0]) || shape.offset[0] != 0)
            [[unlikely]] {
            enqueue_any(to, shape, local_bytes);
            return;
        }
        const line items = fit_line(shape, limits_);
        const cl_int status = clEnqueueNDRangeKernel(to.queue, kernel_, 1, nullptr, &items.global,
                                                     items.local != 0 ? &items.local : nullptr,
                                                     to.wait_count, to.waits, to.done);
        if (status != CL_SUCCESS) [[unlikely]] {
            fail_enqueue(status, to.queue, shape, local_bytes);
        }
    }

    /// Checks the types of a launch's own arguments, and drops those of `preset`.
    CLPP_DETAIL_COLD void accept(std::span<const argument_type> types,
                                 std::unique_lock<postponing_mutex>& held);
    /// Sees that `preset` has set every argument. Returns their bytes of local memory.
    [[nodiscard]] std::size_t use_presets(cl_command_queue queue) const;
    void switch_queue(cl_command_queue queue);
    CLPP_DETAIL_COLD void check_local_memory(std::size_t local_bytes);
    void enqueue_any(const submission& to, const geometry& shape, std::size_t local_bytes) const;

    [[noreturn]] CLPP_DETAIL_COLD void fail_foreign(cl_uint index, cl_context its_context) const;
    [[noreturn]] CLPP_DETAIL_COLD void fail_binding(cl_uint index, cl_int status) const;
    [[noreturn]] CLPP_DETAIL_COLD void fail_enqueue(cl_int status, cl_command_queue queue,
                                                    geometry shape, std::size_t local_bytes) const;

    cl_kernel kernel_; // Whoever calls holds a reference.
    cl_context context_;
    bool one_device_;
    signature signature_;

    postponing_mutex mutex_; // Guards what follows.
    const argument_type* accepted_types_ = nullptr;
    std::vector<const argument_type*> earlier_types_;
    cl_command_queue known_queue_ = nullptr; // Only ever compared.
    group_limits limits_;                    // Of the device last used.
    std::size_t unchecked_local_bytes_ = 0;  // Any fewer are known to fit that device.
    std::vector<group_limits> earlier_limits_;
    std::vector<slot> presets_; // Empty, or one for each parameter.
    constant_arguments constants_{signature_};
    link_list links_;
};

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/launcher.ipp>
#endif
