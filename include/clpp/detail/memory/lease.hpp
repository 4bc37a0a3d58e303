// What ties a buffer to the pool, or the shared allocation, that has lent it its memory.
#pragma once

#include <clpp/detail/opencl.hpp>

#include <utility>

namespace clpp::detail {

/// Shared by the handles and slices of a pooled or shared buffer. No driver can be asked which
/// commands still use a buffer, so each command says so here.
class lease {
public:
    lease(const lease&) = delete;
    lease& operator=(const lease&) = delete;

    /// Called before a command that uses the buffer goes to `queue`.
    virtual void note_use(cl_command_queue queue) = 0;
    /// Called before the buffer becomes an image, whose uses will not be noted. It may refuse.
    virtual void share_with_image() = 0;

    virtual void retain() noexcept = 0;
    virtual void release() noexcept = 0;

protected:
    lease() = default;
    ~lease() = default;
};

inline void note_use(lease* lent, cl_command_queue queue) {
    if (lent != nullptr) [[unlikely]] {
        lent->note_use(queue);
    }
}

/// One reference to a lease, or NULL.
class lease_reference {
public:
    lease_reference() = default;
    explicit lease_reference(lease* lent) noexcept : lent_{lent} {
        if (lent_ != nullptr) {
            lent_->retain();
        }
    }
    lease_reference(const lease_reference& other) noexcept : lease_reference{other.lent_} {}
    lease_reference(lease_reference&& other) noexcept
        : lent_{std::exchange(other.lent_, nullptr)} {}
    lease_reference& operator=(lease_reference other) noexcept {
        std::swap(lent_, other.lent_);
        return *this;
    }
    ~lease_reference() {
        if (lent_ != nullptr) {
            lent_->release();
        }
    }

    [[nodiscard]] lease* get() const noexcept { return lent_; }

private:
    lease* lent_ = nullptr;
};

} // namespace clpp::detail
