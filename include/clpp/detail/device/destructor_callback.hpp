// Callables that a driver calls once, when it destroys an object.
#pragma once

#include <clpp/detail/base/opencl.hpp>
#include <clpp/detail/base/tasks.hpp>
#include <clpp/error.hpp>

#include <memory>
#include <utility>

namespace clpp::detail {

template <std::invocable Callable, class Raw>
void CL_CALLBACK on_destruction(Raw /*dying*/, void* work) noexcept {
    const driver_callback_scope inside;
    run_when_safe(std::unique_ptr<user_task<Callable>>{static_cast<user_task<Callable>*>(work)});
}

/// Registers `callable` with `set_callback`, which is shaped like clSetMemObjectDestructorCallback.
template <std::invocable Callable, class Raw, class Setter>
void register_destructor_callback(Callable callable, Raw object, Setter* set_callback,
                                  const char* call) {
    auto work = std::make_unique<user_task<Callable>>(std::move(callable));
    check(set_callback(object, on_destruction<Callable, Raw>, work.get()), call);
    static_cast<void>(work.release()); // NOLINT(bugprone-unused-return-value): now the driver's
}

} // namespace clpp::detail
