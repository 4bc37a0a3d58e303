// The base of every class that owns a reference to an OpenCL object.
#pragma once

#include <clpp/detail/base/fork.hpp>
#include <clpp/detail/base/opencl.hpp>
#include <clpp/error.hpp>

#include <concepts>
#include <cstddef>
#include <string_view> // std::hash
#include <utility>

namespace clpp::detail {

/// How a kind of object is counted, and what an empty handle of that kind is called.
template <class Raw>
struct object_traits;

template <>
struct object_traits<cl_platform_id> {
    static constexpr const char* noun = "platform";
    static constexpr cl_int invalid = CL_INVALID_PLATFORM;
    static void retain(cl_platform_id /*never_freed*/) noexcept {}
    static void release(cl_platform_id /*never_freed*/) noexcept {}
};

/// `invalid` is the status for a handle that the driver does not know.
[[noreturn]] CLPP_DETAIL_COLD void fail_retain(cl_int status, const char* call, cl_int invalid);

inline void check_retain(cl_int status, const char* call, cl_int invalid) {
    if (status != CL_SUCCESS) [[unlikely]] {
        fail_retain(status, call, invalid);
    }
}

#define CLPP_DETAIL_COUNTED(Raw, Name, its_noun, its_code)                \
    template <>                                                           \
    struct object_traits<Raw> {                                           \
        static constexpr const char* noun = its_noun;                     \
        static constexpr cl_int invalid = its_code;                       \
        static void retain(Raw raw) {                                     \
            check_retain(clRetain##Name(raw), "clRetain" #Name, invalid); \
        }                                                                 \
        static void release(Raw raw) noexcept { clRelease##Name(raw); }   \
    }

CLPP_DETAIL_COUNTED(cl_device_id, Device, "device", CL_INVALID_DEVICE);
CLPP_DETAIL_COUNTED(cl_context, Context, "context", CL_INVALID_CONTEXT);
CLPP_DETAIL_COUNTED(cl_mem, MemObject, "memory object", CL_INVALID_MEM_OBJECT);
CLPP_DETAIL_COUNTED(cl_sampler, Sampler, "sampler", CL_INVALID_SAMPLER);
CLPP_DETAIL_COUNTED(cl_program, Program, "program", CL_INVALID_PROGRAM);
CLPP_DETAIL_COUNTED(cl_kernel, Kernel, "kernel", CL_INVALID_KERNEL);
CLPP_DETAIL_COUNTED(cl_event, Event, "event", CL_INVALID_EVENT);
#undef CLPP_DETAIL_COUNTED

/// In a driver's callback, defers the release if it could deadlock: see
/// quirk::queue_release_blocks.
void release_queue(cl_command_queue queue) noexcept;

template <>
struct object_traits<cl_command_queue> {
    static constexpr const char* noun = "queue";
    static constexpr cl_int invalid = CL_INVALID_COMMAND_QUEUE;
    static void retain(cl_command_queue raw) {
        check_retain(clRetainCommandQueue(raw), "clRetainCommandQueue", invalid);
    }
    static void release(cl_command_queue raw) noexcept { release_queue(raw); }
};

template <class Raw>
concept counted = requires(Raw raw) { object_traits<Raw>::release(raw); };

template <class Derived, counted Raw>
class handle;

/// Where the raw handle lies, for the C functions that take a pointer to one.
template <class Derived, counted Raw>
const Raw* address_of_raw(const handle<Derived, Raw>& object) noexcept {
    return &object.raw_;
}

/// Holds one reference to an OpenCL object. A copy retains, a move steals, and `==` and
/// `std::hash` go by identity.
///
/// `adopt` and `retain` start from a raw handle alone. A `Derived` that keeps more than that, or
/// must check the object's type, declares a `load_state()` of its own and befriends this class.
template <class Derived, counted Raw>
class handle {
public:
    /// The C API's type for this object.
    using raw_type = Raw;

    /// Takes over the caller's reference to `raw`, even if this throws. NULL gives an empty handle.
    [[nodiscard]] static Derived adopt(Raw raw) {
        handle reference{raw};
        Derived object;
        static_cast<handle&>(object) = std::move(reference);
        if (raw != nullptr) {
            object.load_state();
        }
        return object;
    }

    /// Adds a reference to `raw`; the caller keeps its own. NULL gives an empty handle.
    [[nodiscard]] static Derived retain(Raw raw) { return adopt(retained(raw)); }

    /// The raw handle, still owned by this object.
    [[nodiscard]] Raw get() const noexcept { return raw_; }

    /// Hands this object's reference to the caller and leaves the object empty.
    [[nodiscard]] Raw detach() noexcept {
        Derived gone = std::move(static_cast<Derived&>(*this));
        return std::exchange(static_cast<handle&>(gone).raw_, nullptr);
    }

    /// Whether there is an OpenCL object behind this handle.
    explicit operator bool() const noexcept { return raw_ != nullptr; }

    /// Whether both refer to the same OpenCL object.
    friend bool operator==(const handle& a, const handle& b) noexcept { return a.raw_ == b.raw_; }

protected:
    handle() = default;
    explicit handle(Raw adopted) noexcept : raw_{adopted} {}
    handle(const handle& other) : raw_{retained(other.raw_)} {}
    handle(handle&& other) noexcept : raw_{std::exchange(other.raw_, nullptr)} {}

    handle& operator=(const handle& other) {
        if (this != &other) {
            reset(retained(other.raw_));
        }
        return *this;
    }
    handle& operator=(handle&& other) noexcept {
        reset(std::exchange(other.raw_, nullptr));
        return *this;
    }
    ~handle() { reset(nullptr); }

    void reset(Raw adopted) noexcept {
        if (Raw old = std::exchange(raw_, adopted); old != nullptr && !is_forked_child) {
            object_traits<Raw>::release(old);
        }
    }

    void load_state() noexcept {}

private:
    friend const Raw* detail::address_of_raw<>(const handle&) noexcept;

    static Raw retained(Raw raw) {
        if (raw != nullptr) {
            object_traits<Raw>::retain(raw);
        }
        return raw;
    }

    Raw raw_ = nullptr;
};

template <class Derived, class Raw>
void accept_handle(const handle<Derived, Raw>&);

template <class T>
concept any_handle = requires(const T& object) { detail::accept_handle(object); };

[[noreturn]] CLPP_DETAIL_COLD void fail_empty(cl_int code, const char* call, const char* noun);

/// The raw handle for `call`. Drivers may crash on NULL, so an empty handle throws.
template <class Derived, class Raw>
Raw raw(const handle<Derived, Raw>& object, const char* call) {
    if (!object) [[unlikely]] {
        fail_empty(object_traits<Raw>::invalid, call, object_traits<Raw>::noun);
    }
    return object.get();
}

} // namespace clpp::detail

/// @cond
template <clpp::detail::any_handle Handle>
struct std::hash<Handle> {
    std::size_t operator()(const Handle& object) const noexcept {
        return std::hash<const void*>{}(object.get());
    }
};
/// @endcond

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/handle.ipp>
#endif
