/// @file
/// The command for kernels.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/detail/kernel/launch_mistake.hpp>
#include <clpp/detail/queue/dispatch.hpp>
#include <clpp/kernel.hpp>
#include <clpp/range.hpp>
#include <clpp/typed_kernel.hpp>

namespace clpp {

/// The command for kernels.
template <class Target>
class kernel_commands {
public:
    /// Runs a kernel once for each work-item, and returns without waiting for it.
    ///
    /// @param code The kernel. Other threads may launch it at the same time.
    /// @param items A `range`, or what `at_least` gives.
    /// @param args An `argument` for each parameter. With none, those of `kernel::set_arg` serve.
    /// @throws argument_error if the arguments do not suit the parameters in number, type or
    ///     context, or the work-groups or their local memory do not fit the device.
    ///
    /// @code{.cpp}
    /// clpp::program prog{ctx, R"(
    ///     kernel void fill(global uint* v, uint n) {
    ///         if (get_global_id(0) < n) v[get_global_id(0)] = n;
    ///     })"};
    /// const clpp::kernel fill{prog.build(), "fill"};
    /// const clpp::buffer<cl_uint> values{ctx, 1000};
    /// q.launch(fill, clpp::at_least(1000), values, 1000U);
    /// @endcode
    template <argument... Args>
    auto launch(const kernel& code, const range& items, const Args&... args) const {
        return run(detail::launcher_of(code), items, detail::lower(args)...);
    }

    /// The same, with the arguments checked at compile time.
    template <class... Parameters, class... Args>
        requires detail::takes<typed_kernel<Parameters...>, Args...>
    auto launch(const typed_kernel<Parameters...>& code, const range& items,
                const Args&... args) const {
        return run(detail::launcher_of(code.untyped()), items,
                   detail::declaration<Parameters>::pass(args)...);
    }

    // Without these two, a wrong argument would give pages of failed constraints. With them it
    // gives one error, in which the compiler quotes the line and so the advice in its comment.
    // clang-format off
    /// @cond
    template <class... Args>
        requires(!(argument<Args> && ...))
    void launch(const kernel&, const range&, const Args&...) const = delete; // no host memory, pointer or bool as an argument; for part() use slice(), for a second range .local()

    template <class Kernel, class... Args, class Mistake = detail::mistake_in<Kernel, Args...>>
    void launch(const Kernel&, const range&, const Args&...) const = delete; // wrong count or type, or narrowing
    /// @endcond
    // clang-format on

private:
    // One function from here to the driver, whatever else the user's file gives the compiler to
    // inline.
    template <detail::bindable... Args>
    CLPP_DETAIL_FLAT auto run(detail::launcher& code, const range& items,
                              const Args&... args) const {
        return detail::dispatch::command(static_cast<const Target&>(*this), {code.name()},
                                         [&](const detail::submission& to) {
                                             code.launch(to, detail::geometry_of(items), args...);
                                         });
    }
};

} // namespace clpp
