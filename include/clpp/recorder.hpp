/// @file
/// Writing down commands for a `command_buffer`.
#pragma once

#include <clpp/detail/command_buffer/native_commands.hpp>
#include <clpp/detail/commands/buffer_calls.hpp>
#include <clpp/kernel.hpp>
#include <clpp/queue.hpp>
#include <clpp/typed_kernel.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

/// One command in both of its forms. Each owns what the command uses.
struct recorded_step {
    std::function<void(const submission&)> enqueue;
    std::function<cl_int(native_commands&)> record;
};

} // namespace detail

/// Takes the commands of a `command_buffer`. The verbs are those of a queue, with the same checks,
/// and keep copies of their arguments.
class recorder {
public:
    /// A recorder is only ever lent.
    recorder(const recorder&) = delete;
    /// A recorder is only ever lent.
    recorder& operator=(const recorder&) = delete;
    /// Drops the commands.
    ~recorder() = default;

    /// Records a launch with these arguments; those of `kernel::set_arg` are not used.
    template <argument... Args>
    void launch(const kernel& code, const range& items, const Args&... args) {
        add_launch(code, detail::access::state(items), detail::lower(args)...);
    }

    /// The same, with the arguments checked at compile time.
    template <class... Parameters, class... Args>
        requires detail::takes<typed_kernel<Parameters...>, Args...>
    void launch(const typed_kernel<Parameters...>& code, const range& items, const Args&... args) {
        add_launch(code.untyped(), detail::access::state(items),
                   detail::declaration<Parameters>::pass(args)...);
    }

    /// Records a copy between buffers of the same size, which must not overlap.
    template <detail::readable_buffer From, detail::writable_buffer Into>
        requires std::same_as<typename From::value_type, typename Into::value_type>
    void copy(const From& from, const Into& into) {
        require_usable(bytes_of(from));
        require_usable(bytes_of(into));
        detail::require_same_size(bytes_of(from), into.size(), "destination", call);
        if (into.size() != 0) {
            state_.push_back({[=](const detail::submission& to) {
                                  detail::enqueue_copy(to, bytes_of(from), bytes_of(into));
                              },
                              [=](detail::native_commands& native) {
                                  return native.copy(bytes_of(from), bytes_of(into));
                              }});
        }
    }

    /// Records setting every element to `value`.
    template <detail::writable_buffer Buffer>
    void fill(const Buffer& into, const typename Buffer::value_type& value) {
        require_usable(bytes_of(into));
        if (into.size() != 0) {
            state_.push_back({[=](const detail::submission& to) {
                                  detail::enqueue_fill(to, bytes_of(into), &value);
                              },
                              [=](detail::native_commands& native) {
                                  const std::size_t period =
                                      detail::fill_period(&value, sizeof value);
                                  return period != 0 ? native.fill(bytes_of(into), &value, period)
                                                     : CL_INVALID_VALUE;
                              }});
        }
    }

private:
    friend detail::access;

    static constexpr const char* call = "clpp::recorder";

    explicit recorder(const queue& q) : queue_{detail::raw(q, call)} {}

    template <detail::readable_buffer Buffer>
    static detail::buffer_bytes bytes_of(const Buffer& elements) noexcept {
        return detail::bytes_of<typename Buffer::element_type>(elements);
    }

    void require_usable(const detail::buffer_bytes& bytes) const {
        detail::require_usable({queue_}, bytes, call);
    }

    template <detail::bindable T>
    static std::size_t local_bytes_of([[maybe_unused]] const T& given) {
        if constexpr (requires { detail::binding<T>::local_bytes(given); }) {
            return detail::binding<T>::local_bytes(given);
        } else {
            return 0;
        }
    }

    template <detail::bindable... Args>
    void add_launch(const kernel& original, const detail::geometry& shape, const Args&... args) {
        // A kernel of its own holds the arguments, so that a replay need not set them.
        const kernel code = original.clone();
        detail::check_arguments(detail::launcher_of(code).get_signature(),
                                detail::argument_types<Args...>);
        [[maybe_unused]] std::size_t index = 0;
        (code.set_arg(index++, args), ...);
        // A replay by the driver tells pools and shared memory nothing, so they are told now.
        (detail::note_use(detail::lease_of(args), queue_), ...);
        add_prepared(code, shape, (local_bytes_of(args) + ... + 0));
    }

    void add_prepared(const kernel& code, const detail::geometry& shape, std::size_t local_bytes) {
        using namespace detail;
        require_context(context_of(queue_), query_raw<cl_context>(code.get(), kernel_info::context),
                        call, "kernel");
        const group_limits limits =
            read_group_limits(code.get(), query_raw<cl_device_id>(queue_, queue_info::device));
        if (local_bytes > limits.local_memory) {
            fail<argument_error>(CL_OUT_OF_RESOURCES, call,
                                 {"kernel \"", launcher_of(code).name(), "\" is given ",
                                  local_bytes, " bytes of local memory, but the device has ",
                                  limits.local_memory});
        }
        if (shape.global[0] == 0 || shape.global[1] == 0 || shape.global[2] == 0) {
            return;
        }
        const geometry fitted = fit(shape, limits);
        // A doubtful size is left to a real launch, which knows the verdict. PoCL would crash here.
        const bool plain = fitted.local[0] == 0 || broken_rule(fitted, limits).empty();
        state_.push_back({[=](const submission& to) { launcher_of(code).launch(to, shape); },
                          [=](native_commands& native) {
                              return plain ? native.launch(code.get(), fitted)
                                           : CL_INVALID_WORK_GROUP_SIZE;
                          }});
    }

    cl_command_queue queue_;
    std::vector<detail::recorded_step> state_;
};

} // namespace clpp
