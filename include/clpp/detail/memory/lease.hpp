// What ties a buffer to the owner of its memory, where that is a pool, shared virtual memory or the
// user.
#pragma once

#include <clpp/detail/memory/alignment.hpp>
#include <clpp/detail/opencl.hpp>

#include <cstddef>
#include <memory>

namespace clpp::detail {

/// Shared by the handles and slices of such a buffer, and destroyed with the last of them. The
/// memory must then not be reused or freed until the commands on it are done. No driver can be
/// asked which those are, so every command reports its queue here.
class lease : public std::enable_shared_from_this<lease> {
public:
    lease(const lease&) = delete;
    lease& operator=(const lease&) = delete;
    virtual ~lease() = default;

    /// Called before a command that uses the buffer goes to `queue`.
    virtual void note_use(cl_command_queue queue) = 0;
    [[nodiscard]] virtual std::size_t alignment() const noexcept { return fully_aligned; }
    /// Called with each new slice of the buffer, which a raw handle may keep beyond the lease.
    virtual void note_slice(cl_mem /*slice*/) {}
    /// Called before the buffer becomes an image, whose uses will not be noted. It may refuse.
    virtual void share_with_image() = 0;

protected:
    lease() = default;
};

// `lent` is NULL for an ordinary buffer.

inline std::shared_ptr<lease> share(lease* lent) {
    return lent != nullptr ? lent->shared_from_this() : nullptr;
}

inline void note_use(lease* lent, cl_command_queue queue) {
    if (lent != nullptr) [[unlikely]] {
        lent->note_use(queue);
    }
}

} // namespace clpp::detail
