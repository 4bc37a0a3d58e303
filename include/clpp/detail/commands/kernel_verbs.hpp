/// @file
/// The verb for kernels.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/kernel.hpp>
#include <clpp/range.hpp>
#include <clpp/typed_kernel.hpp>

namespace clpp::detail {

/// The verb for kernels.
template <class Target>
class kernel_verbs {
public:
    /// Runs `code` once for each work-item of `items`. Throws `argument_error` if the arguments do
    /// not suit its parameters. With no arguments, it uses those of `kernel::set_arg`.
    template <argument... Args>
    auto launch(const kernel& code, const range& items, const Args&... args) const {
        return run(launcher_of(code), items, detail::lower(args)...);
    }

    /// The same, with the arguments checked at compile time.
    template <class... Parameters, class... Args>
        requires takes<typed_kernel<Parameters...>, Args...>
    auto launch(const typed_kernel<Parameters...>& code, const range& items,
                const Args&... args) const {
        return run(launcher_of(code.untyped()), items, declaration<Parameters>::pass(args)...);
    }

    // These two make a misuse one short error. Compilers quote the line, with its comment.
    // clang-format off
    /// @cond
    template <class... Args>
        requires(!(argument<Args> && ...))
    void launch(const kernel&, const range&, const Args&...) const = delete; // no host memory, pointer or bool as an argument; for part() use slice(), for a second range .local()

    template <class... Parameters, class... Args>
        requires(!takes<typed_kernel<Parameters...>, Args...>)
    void launch(const typed_kernel<Parameters...>&, const range&, const Args&...) const = delete; // wrong count or type, or narrowing
    /// @endcond
    // clang-format on

private:
    template <bindable... Args>
    auto run(launcher& code, const range& items, const Args&... args) const {
        return dispatch::command(
            static_cast<const Target&>(*this), {code.name()},
            [&](const submission& to) { code.launch(to, access::state(items), args...); });
    }
};

} // namespace clpp::detail
