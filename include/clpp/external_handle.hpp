/// @file
/// The operating system's handles to another API's memory and semaphores.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/opencl.hpp>

#include <cstdint>

namespace clpp {

class external_handle;

namespace detail {

/// How one kind of handle is imported as memory, or as a semaphore. NULL if it cannot be.
struct import_route {
    const char* extension = nullptr;
    cl_ulong property = 0;
};

struct handle_kind {
    const char* name;
    bool is_descriptor;
    import_route as_memory;
    import_route as_semaphore;
};

/// What an import may do with a handle.
struct handle_access {
    /// Throws for an empty handle, and for a kind that holds no such `noun`.
    static import_route route(const external_handle& handle, import_route handle_kind::* as,
                              const char* noun, const char* call);
    static cl_ulong value(const external_handle& handle) noexcept;
    /// For the moment at which the driver has accepted the handle, and so must close it.
    static void give_up(external_handle& handle) noexcept;
};

} // namespace detail

/// What another API has exported, on its way to `import_buffer`, `import_image` or `semaphore`.
///
/// A file descriptor belongs to this object from the start: never close it yourself. An import that
/// succeeds passes it on to the driver, and in every other case it is closed. A handle of Windows
/// stays yours.
class external_handle {
public:
    /// An empty handle, which imports refuse.
    external_handle() = default;

    /// Memory or a semaphore, as `vkGetMemoryFdKHR` and `vkGetSemaphoreFdKHR` give them.
    ///
    /// @param descriptor An open file descriptor. To keep yours, pass `dup(descriptor)`.
    /// @throws argument_error if it is not open.
    [[nodiscard]] static external_handle opaque_fd(int descriptor);

    /// Memory as a dma-buf of Linux, such as a camera's or a video decoder's.
    [[nodiscard]] static external_handle dma_buf(int descriptor);

    /// A sync file of Linux, for a semaphore that serves one wait. -1 stands for one that is
    /// signalled already.
    [[nodiscard]] static external_handle sync_fd(int descriptor);

    /// Memory or a semaphore as an NT handle of Windows, which you may close after the import.
    [[nodiscard]] static external_handle opaque_win32(void* handle);

    /// Leaves `other` empty.
    external_handle(external_handle&& other) noexcept;
    /// Closes this descriptor, and leaves `other` empty.
    external_handle& operator=(external_handle&& other) noexcept;
    ~external_handle();

    /// Whether there is something to import.
    explicit operator bool() const noexcept { return kind_ != nullptr; }

private:
    friend detail::handle_access;

    external_handle(const detail::handle_kind& kind, std::intptr_t value) noexcept
        : kind_{&kind}, value_{value} {}

    const detail::handle_kind* kind_ = nullptr;
    std::intptr_t value_ = 0;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/graphics/external_handle.ipp>
#endif
