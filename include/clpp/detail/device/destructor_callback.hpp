// Callables that a driver calls once, when it destroys an object.
#pragma once

#include <clpp/detail/opencl.hpp>
#include <clpp/error.hpp>

#include <concepts>
#include <memory>
#include <utility>

namespace clpp::detail {

template <std::invocable Callable, class Raw>
void CL_CALLBACK call_and_delete(Raw /*dying*/, void* callable) noexcept {
    const std::unique_ptr<Callable> owner{static_cast<Callable*>(callable)};
    try {
        (*owner)();
    } catch (...) { // NOLINT(bugprone-empty-catch): the caller is a driver, written in C.
    }
}

/// Registers `callable` with `set_callback`, which is shaped like clSetMemObjectDestructorCallback.
template <std::invocable Callable, class Raw, class Setter>
void hand_over(Callable callable, Raw object, Setter* set_callback, const char* call) {
    auto kept = std::make_unique<Callable>(std::move(callable));
    check(set_callback(object, call_and_delete<Callable, Raw>, kept.get()), call);
    static_cast<void>(kept.release()); // NOLINT(bugprone-unused-return-value): now the driver's
}

} // namespace clpp::detail
