/// @file
/// What buffers, images and pipes have in common.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/device/destructor_callback.hpp>
#include <clpp/detail/info/object.hpp>

#include <concepts>
#include <utility>

namespace clpp {
namespace detail {

/// The base of every handle to a `cl_mem`.
template <class Derived>
class memory_object : public object<Derived, cl_mem, mem_info> {
public:
    /// Has the driver call `callback()` once the last handle is gone, on some drivers even while
    /// commands still use the object. The callback may run on any thread and must not block;
    /// exceptions from it are dropped.
    template <std::invocable Callback>
    void on_destroy(Callback callback) const {
        constexpr const char* call = "clSetMemObjectDestructorCallback";
        hand_over(make_task(std::move(callback)), raw(*this, call),
                  clSetMemObjectDestructorCallback, call);
    }

protected:
    using object<Derived, cl_mem, mem_info>::object;
};

template <class T>
concept any_memory = any_handle<T> && std::same_as<typename T::raw_type, cl_mem>;

/// The context of a memory object; NULL for none.
cl_context owner_of(cl_mem object);

} // namespace detail

/// A buffer, image or pipe of unknown type, as queries return it.
class memory : public detail::memory_object<memory> {
public:
    /// An empty handle.
    memory() = default;

    /// Another handle to the same object.
    template <detail::any_memory Typed>
    memory(const Typed& typed) : memory{retain(typed.get())} {} // NOLINT(*-explicit-*): an upcast
};

} // namespace clpp

#ifndef CLPP_COMPILED
#include <clpp/impl/memory.ipp>
#endif
