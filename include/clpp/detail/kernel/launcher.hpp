// The state that the copies of a kernel share, and the launch itself.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/kernel/argument_check.hpp>
#include <clpp/detail/kernel/launch_lock.hpp>
#include <clpp/detail/kernel/signature.hpp>
#include <clpp/detail/kernel/work_groups.hpp>
#include <clpp/detail/shared.hpp>
#include <clpp/range.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace clpp::detail {

template <bindable T>
inline constexpr bool is_linked = false;

template <bindable T>
inline constexpr bool is_linked<unchecked_argument<T>> = is_linked<T>;

template <bindable... Args>
consteval std::array<argument_type, sizeof...(Args)> describe_arguments() {
    static_assert((int{is_linked<Args>} + ... + 0) <= 1,
                  "a launch takes one clpp::linked argument, as OpenCL keeps one list for a "
                  "kernel: name in it all that the kernel reaches");
    return {binding<Args>::type...};
}

/// The address of this array stands for the list of types.
template <bindable... Args>
inline constexpr auto argument_types = describe_arguments<Args...>();

/// The lease of an argument that is a pooled buffer, else NULL.
template <bindable T>
lease* lease_of(const T& /*given*/) noexcept {
    return nullptr;
}

template <buffer_element T>
lease* lease_of(const buffer<T>& given) noexcept {
    return access::state(given).lent();
}

template <bindable T>
lease* lease_of(const unchecked_argument<T>& given) noexcept {
    return detail::lease_of(given.value);
}

/// A copy of an argument given to `set_arg`: OpenCL itself keeps none alive until the launch.
class kept_argument {
public:
    kept_argument() = default;

    template <bindable T>
    explicit kept_argument(const T& given)
        : copy_{new T(given)},
          destroy_{[](const void* copy) { delete static_cast<const T*>(copy); }} {}

    kept_argument(const kept_argument&) = delete;
    kept_argument& operator=(const kept_argument&) = delete;
    ~kept_argument() {
        if (copy_ != nullptr) {
            destroy_(copy_);
        }
    }

    void swap(kept_argument& other) noexcept {
        std::swap(copy_, other.copy_);
        std::swap(destroy_, other.destroy_);
    }

private:
    const void* copy_ = nullptr;
    void (*destroy_)(const void*) = nullptr;
};

/// A `cl_kernel` holds one set of arguments, so one lock spans setting them and enqueueing.
class launcher {
public:
    /// `set_elsewhere`: the kernel comes from other code, which may have set its arguments.
    launcher(cl_kernel kernel, signature its_signature, bool set_elsewhere)
        : kernel_{kernel}, context_{query_raw<cl_context>(kernel, kernel_info::context)},
          one_device_{query<context_info, CL_CONTEXT_NUM_DEVICES>(getter_of(context_)) == 1},
          signature_{std::move(its_signature)}, slots_(signature_.parameters.size()),
          any_set_{set_elsewhere} {
        for (slot& parameter : slots_) {
            parameter.is_set = set_elsewhere;
        }
    }

    [[nodiscard]] const signature& get_signature() const noexcept { return signature_; }
    [[nodiscard]] const std::string& name() const noexcept { return signature_.kernel_name; }

    template <bindable... Args>
    void launch(const submission& to, const geometry& shape, const Args&... args) {
        const launch_lock held{lock_};
        enqueue(to, shape, prepare(to.queue, args...));
    }

    template <bindable T>
    void set(std::size_t index, const T& given) {
        if (index >= slots_.size()) {
            fail<argument_error>(CL_INVALID_ARG_INDEX, set_argument_call,
                                 {"kernel \"", name(), "\" has ", slots_.size(),
                                  " parameters, so none of index ", index});
        }
        check_argument(signature_, index, binding<T>::type);
        kept_argument kept{given};
        const launch_lock held{lock_};
        slot& target = slots_[index];
        target.is_set = false; // Should the driver refuse, what it holds is anyone's guess.
        target.local_bytes = bind(static_cast<cl_uint>(index), given);
        target.lent = detail::lease_of(given);
        target.kept.swap(kept);
        target.is_set = any_set_ = true;
    }

private:
    struct slot {
        bool is_set = false;
        std::size_t local_bytes = 0;
        lease* lent = nullptr; ///< Alive as long as `kept` is.
        kept_argument kept;
    };

    /// Sets the arguments, or with none, sees that `set` has. Returns their bytes of local memory.
    template <bindable... Args>
    std::size_t prepare(cl_command_queue queue, const Args&... args) {
        if constexpr (sizeof...(Args) == 0) {
            return use_set_arguments(queue);
        } else {
            if (last_checked_ != argument_types<Args...>.data()) [[unlikely]] {
                check_once(argument_types<Args...>);
            }
            if (any_set_) [[unlikely]] {
                forget_set_arguments();
            }
            cl_uint index = 0;
            std::size_t local_bytes = 0;
            ((local_bytes += bind(index++, args)), ...);
            (note_use(detail::lease_of(args), queue), ...);
            return local_bytes;
        }
    }

    template <bindable T>
    std::size_t bind(cl_uint index, const T& given) {
        if constexpr (requires { binding<T>::context_of(given); }) {
            if (binding<T>::context_of(given) != context_) [[unlikely]] {
                fail_foreign(index, binding<T>::context_of(given));
            }
        }
        if (const cl_int status = binding<T>::set(kernel_, index, given); status != CL_SUCCESS)
            [[unlikely]] {
            fail_binding(index, status);
        }
        if constexpr (requires { binding<T>::local_bytes(given); }) {
            return binding<T>::local_bytes(given);
        } else {
            return 0;
        }
    }

    void enqueue(const submission& to, const geometry& shape, std::size_t local_bytes) {
        if (to.queue != known_queue_) [[unlikely]] {
            switch_queue(to.queue);
        }
        if (local_bytes > limits_.local_memory) [[unlikely]] { // PoCL would abort.
            fail_local_memory(local_bytes);
        }
        if (shape.dimensions == 1 && shape.global[0] != 0) [[likely]] {
            const line items = fit_line(shape, limits_);
            enqueue_fitted(to, shape, &items.global, &items.local, shape.offset[0] != 0);
        } else {
            enqueue_any(to, shape);
        }
    }

    CLPP_DETAIL_OUT_OF_LINE void enqueue_any(const submission& to, const geometry& shape) const {
        if (shape.global[0] == 0 || shape.global[1] == 0 || shape.global[2] == 0) {
            enqueue_nothing(to);
            return;
        }
        const geometry items = fit(shape, limits_);
        enqueue_fitted(to, shape, items.global.data(), items.local.data(),
                       (shape.offset[0] | shape.offset[1] | shape.offset[2]) != 0);
    }

    void enqueue_fitted(const submission& to, const geometry& shape, const std::size_t* global,
                        const std::size_t* local, bool shifted) const {
        const cl_int status = clEnqueueNDRangeKernel(
            to.queue, kernel_, shape.dimensions, shifted ? shape.offset.data() : nullptr, global,
            *local != 0 ? local : nullptr, to.wait_count, to.waits, to.done);
        if (status != CL_SUCCESS) [[unlikely]] {
            fail_enqueue(status, to.queue, shape);
        }
    }

    // A new queue may get a dead one's address. With one device the limits hold for it too, and if
    // it is of another context, the driver refuses it.
    CLPP_DETAIL_OUT_OF_LINE void switch_queue(cl_command_queue queue) {
        require_own(queue);
        auto* const device = query_raw<cl_device_id>(queue, queue_info::device);
        if (device != limits_.device) {
            switch_device(device);
        }
        known_queue_ = one_device_ ? queue : nullptr;
    }

    void require_own(cl_command_queue queue) const {
        require_context(context_of(queue), context_, "clEnqueueNDRangeKernel", "kernel");
    }

    CLPP_DETAIL_COLD void check_once(std::span<const argument_type> types) {
        for (const argument_type* known : checked_) {
            if (known == types.data()) {
                last_checked_ = known;
                return;
            }
        }
        check_arguments(signature_, types);
        checked_.push_back(types.data());
        last_checked_ = types.data();
    }

    CLPP_DETAIL_COLD void switch_device(cl_device_id device) {
        for (const group_limits& known : known_limits_) {
            if (known.device == device) {
                limits_ = known;
                return;
            }
        }
        known_limits_.push_back(read_group_limits(kernel_, device));
        limits_ = known_limits_.back();
    }

    CLPP_DETAIL_COLD void forget_set_arguments() noexcept {
        for (slot& parameter : slots_) {
            parameter.is_set = false;
            kept_argument{}.swap(parameter.kept);
        }
        any_set_ = false;
    }

    [[nodiscard]] std::size_t use_set_arguments(cl_command_queue queue) const {
        std::size_t local_bytes = 0;
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            if (!any_set_) [[unlikely]] {
                fail_count(signature_, 0);
            }
            if (!slots_[i].is_set) [[unlikely]] {
                fail<argument_error>(CL_INVALID_KERNEL_ARGS, set_argument_call,
                                     {locate(signature_, i), " has not been given to set_arg"});
            }
            local_bytes += slots_[i].local_bytes;
            note_use(slots_[i].lent, queue);
        }
        return local_bytes;
    }

    [[noreturn]] CLPP_DETAIL_COLD void fail_foreign(cl_uint index, cl_context its_context) const {
        fail<argument_error>(
            its_context == nullptr ? CL_INVALID_MEM_OBJECT : CL_INVALID_CONTEXT, set_argument_call,
            {locate(signature_, index),
             its_context == nullptr
                 ? ": the argument is empty: default-constructed, moved from or detached"
                 : ": the argument belongs to another context than the kernel"});
    }

    [[noreturn]] CLPP_DETAIL_COLD void fail_binding(cl_uint index, cl_int status) const {
        if (status == CL_OUT_OF_HOST_MEMORY || status == CL_OUT_OF_RESOURCES) {
            fail_with(status, set_argument_call, {locate(signature_, index)});
        }
        fail<argument_error>(status, set_argument_call,
                             {locate(signature_, index), ": the driver refused the argument for ",
                              signature_.parameters[index].address != 0
                                  ? spell(signature_.parameters[index])
                                  : "it"});
    }

    [[noreturn]] CLPP_DETAIL_COLD void fail_enqueue(cl_int status, cl_command_queue queue,
                                                    const geometry& shape) const {
        require_own(queue);
        fail_launch(status, name(), fit(shape, limits_), limits_);
    }

    [[noreturn]] CLPP_DETAIL_COLD void fail_local_memory(std::size_t bytes) const {
        fail<argument_error>(CL_OUT_OF_RESOURCES, "clEnqueueNDRangeKernel",
                             {"kernel \"", name(), "\" is given ", bytes,
                              " bytes of local memory, but the device has ", limits_.local_memory});
    }

    cl_kernel kernel_; // Whoever calls holds a reference.
    cl_context context_;
    bool one_device_;
    signature signature_;

    launch_lock::flag lock_{0}; // Guards what follows.
    const argument_type* last_checked_ = nullptr;
    std::vector<const argument_type*> checked_;
    cl_command_queue known_queue_ = nullptr; // Only ever compared.
    group_limits limits_;                    // Of the device last used.
    std::vector<group_limits> known_limits_;
    std::vector<slot> slots_;
    bool any_set_;
};

} // namespace clpp::detail
