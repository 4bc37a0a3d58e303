/// @file
/// Semaphores that order commands against those of another API.
#pragma once

#include <clpp/external_handle.hpp>
#include <clpp/queue.hpp>

#include <memory>

namespace clpp {
namespace detail {

class imported_semaphore;

} // namespace detail

/// A binary semaphore of another API, for the commands `wait` and `signal`. Copies share it.
class semaphore {
public:
    /// An empty handle, which the commands refuse.
    semaphore() = default;

    /// Imports a semaphore for the context's first device.
    semaphore(const context& ctx, external_handle exported);

    /// Imports a semaphore for the queues of one device.
    ///
    /// @param ctx The context of those queues.
    /// @param dev One of its devices.
    /// @param exported The other API's semaphore. A descriptor is closed if this throws.
    /// @throws unsupported_error if the device imports no semaphore from this kind of handle.
    /// @throws argument_error if the handle is empty or for memory, or the device is not of the
    ///     context.
    ///
    /// @code{.cpp}
    /// const int descriptor = 5; // From vkGetSemaphoreFdKHR.
    /// const clpp::semaphore drawn{ctx, dev, clpp::external_handle::opaque_fd(descriptor)};
    /// q.signal(drawn);
    /// @endcode
    semaphore(const context& ctx, const device& dev, external_handle exported);

    /// The `cl_semaphore_khr`, still owned by this object.
    [[nodiscard]] void* get() const noexcept;

    /// Whether there is a semaphore behind this handle.
    explicit operator bool() const noexcept { return state_ != nullptr; }

private:
    template <class Target>
    friend class queue_commands;

    void wait(const detail::submission& to) const;
    void signal(const detail::submission& to) const;

    std::shared_ptr<const detail::imported_semaphore> state_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/graphics/semaphore.ipp>
#endif
