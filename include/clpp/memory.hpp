/// @file
/// What buffers, images and pipes have in common.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/device/destructor_callback.hpp>
#include <clpp/detail/info/object.hpp>
#include <clpp/detail/memory/resource_kinds.hpp>

#include <concepts>
#include <memory>
#include <utility>

namespace clpp {
namespace detail {

/// Gives clpp's own code the resource of a handle, and makes a handle with one.
struct resource_access {
    template <class Handle>
    static auto& of(Handle& object) noexcept {
        return object.resource_;
    }

    /// Takes over the reference to `adopted`, without asking the driver about it.
    template <class Handle>
    static Handle assemble(cl_mem adopted, std::shared_ptr<resource> shared) noexcept {
        Handle made;
        made.reset(adopted);
        made.resource_ = std::move(shared);
        return made;
    }
};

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
        register_destructor_callback(std::move(callback), raw(*this, call),
                                     clSetMemObjectDestructorCallback, call);
    }

protected:
    memory_object() = default;
    memory_object(std::shared_ptr<resource> shared, cl_mem adopted) noexcept
        : object<Derived, cl_mem, mem_info>{adopted}, resource_{std::move(shared)} {}

    std::shared_ptr<resource> resource_; // NOLINT(*-non-private-member-*)

private:
    friend resource_access;
};

/// NULL for an empty handle, and for a `memory` that was made from a raw one.
template <class Derived>
resource* resource_of(const memory_object<Derived>& object) noexcept {
    return resource_access::of(object).get();
}

template <class T>
concept any_memory = any_handle<T> && std::same_as<typename T::raw_type, cl_mem>;

/// The context of a memory object; NULL for none.
cl_context owner_of(cl_mem object);

/// The same, without a question to the driver.
inline cl_context owner_of(const resource* shared) noexcept {
    return shared != nullptr ? shared->owner().get() : nullptr;
}

} // namespace detail

/// A buffer, image or pipe of unknown type, as queries return it.
class memory : public detail::memory_object<memory> {
public:
    /// An empty handle.
    memory() = default;

    /// Another handle to the same object.
    template <detail::any_memory Typed>
    memory(const Typed& typed) : memory{retain(typed.get())} { // NOLINT(*-explicit-*): an upcast
        resource_ = detail::resource_access::of(typed);
    }
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/memory/memory.ipp>
#endif
