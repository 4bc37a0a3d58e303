/// @file
/// Writing down commands for a `command_buffer`.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/kernel/launch_mistake.hpp>
#include <clpp/detail/kernel/launcher.hpp>
#include <clpp/kernel.hpp>
#include <clpp/queue.hpp>
#include <clpp/typed_kernel.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>

namespace clpp {

class command_buffer;

namespace detail {
class command_list;
} // namespace detail

/// Takes the commands of a `command_buffer`. The commands are those of a queue, with the same
/// checks, and keep copies of their arguments.
class recorder {
public:
    /// Not copyable, because it is valid only within the call that it was passed to.
    recorder(const recorder&) = delete;
    /// Nor is it assignable.
    recorder& operator=(const recorder&) = delete;
    /// Drops the commands.
    ~recorder() = default;

    /// Records a launch with these arguments; those of `kernel::set_arg` are not used.
    template <argument... Args>
    void launch(const kernel& code, const range& items, const Args&... args) {
        add_launch(code, items, detail::argument_types<detail::lowered<Args>...>,
                   {detail::keep(detail::lower(args))...});
    }

    /// The same, with the arguments checked at compile time.
    template <class... Parameters, class... Args>
        requires detail::takes<typed_kernel<Parameters...>, Args...>
    void launch(const typed_kernel<Parameters...>& code, const range& items, const Args&... args) {
        launch(code.untyped(), items, detail::declaration<Parameters>::pass(args)...);
    }

    // clang-format off
    /// @cond
    template <class Kernel, class... Args, class Mistake = detail::mistake_in<Kernel, Args...>>
    void launch(const Kernel&, const range&, const Args&...) = delete; // wrong count or type, or narrowing
    /// @endcond
    // clang-format on

    /// Records a copy between buffers of the same size, which must not overlap.
    template <detail::readable_buffer From, detail::writable_buffer Into>
        requires std::same_as<typename From::value_type, typename Into::value_type>
    void copy(const From& from, const Into& into) {
        add_copy(detail::bytes_of(from), detail::bytes_of(into));
    }

    /// Records setting every element to `value`.
    template <detail::writable_buffer Buffer>
    void fill(const Buffer& into, const typename Buffer::value_type& value) {
        add_fill(detail::bytes_of(into), std::as_bytes(std::span{&value, 1}));
    }

    // clang-format off
    /// @cond
    template <class Into, detail::number_for_half_bits<typename Into::value_type> Number>
    detail::half_advice fill(const Into&, const Number&) = delete; // for halves use buffer<clpp::half> or as<clpp::half>(); for integers, cast
    /// @endcond
    // clang-format on

private:
    friend command_buffer;

    explicit recorder(const queue& q);

    void add_launch(const kernel& original, const range& items,
                    std::span<const detail::argument_type> types,
                    std::initializer_list<detail::kept_argument> arguments);
    void add_copy(const detail::buffer_bytes& from, const detail::buffer_bytes& into);
    void add_fill(const detail::buffer_bytes& into, std::span<const std::byte> value);

    std::shared_ptr<detail::command_list> recording_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/command_buffer/recorder.ipp>
#endif
