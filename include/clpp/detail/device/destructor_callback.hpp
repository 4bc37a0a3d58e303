// Callables that a driver calls once, when it destroys an object.
#pragma once

#include <clpp/detail/opencl.hpp>
#include <clpp/detail/shared.hpp>
#include <clpp/error.hpp>

#include <concepts>
#include <utility>

namespace clpp::detail {

template <std::invocable Callable, class Raw>
void CL_CALLBACK call_and_delete(Raw /*dying*/, void* callable) noexcept {
    const owned<Callable> owner{static_cast<Callable*>(callable)};
    try {
        (*owner.get())();
    } catch (...) { // NOLINT(bugprone-empty-catch): the caller is a driver, written in C.
    }
}

/// Registers `callable` with `set_callback`, which is shaped like clSetMemObjectDestructorCallback.
template <std::invocable Callable, class Raw, class Setter>
void hand_over(Callable callable, Raw object, Setter* set_callback, const char* call) {
    owned<Callable> kept{new Callable(std::move(callable))};
    check(set_callback(object, call_and_delete<Callable, Raw>, kept.get()), call);
    kept.release();
}

} // namespace clpp::detail
