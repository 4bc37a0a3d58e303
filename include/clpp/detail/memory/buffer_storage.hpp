// The part of buffer<T> that counts in bytes and needs no T.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/memory/lease.hpp>
#include <clpp/error.hpp>
#include <clpp/memory.hpp>

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace clpp::detail {

/// What a buffer remembers, so that commands and launches need not ask the driver.
class buffer_state {
public:
    buffer_state() = default;
    buffer_state(cl_context ctx, std::size_t elements,
                 std::shared_ptr<lease> lent = nullptr) noexcept
        : context_{ctx}, size_{elements}, lease_{std::move(lent)} {}
    buffer_state(const buffer_state&) = default;
    buffer_state& operator=(const buffer_state&) = default;
    buffer_state(buffer_state&& other) noexcept
        : context_{std::exchange(other.context_, nullptr)}, size_{std::exchange(other.size_, 0)},
          lease_{std::move(other.lease_)} {}
    buffer_state& operator=(buffer_state&& other) noexcept {
        context_ = std::exchange(other.context_, nullptr);
        size_ = std::exchange(other.size_, 0);
        lease_ = std::move(other.lease_);
        return *this;
    }
    ~buffer_state() = default;

    /// Only ever compared. NULL tells "no buffer" from a buffer of no elements.
    [[nodiscard]] cl_context context() const noexcept { return context_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// NULL unless the buffer comes from a pool, is shared virtual memory or is not fully aligned.
    [[nodiscard]] lease* lent() const noexcept { return lease_.get(); }

    /// The state of another view of the same memory.
    [[nodiscard]] buffer_state resized(std::size_t elements) const noexcept {
        return {context_, elements, lease_};
    }

private:
    cl_context context_ = nullptr;
    std::size_t size_ = 0;
    std::shared_ptr<lease> lease_;
};

/// The lease of a buffer that works in the memory at `host`. NULL if that is NULL or fully aligned.
std::shared_ptr<lease> lease_of_host(const void* host);

void require_buffer(cl_context its_context, const char* call);

/// Throws unless a device of the context can allocate so much at once. Some drivers accept any
/// size, and fail only at the first use. `flags` are the allocation's: see
/// quirk::flag_lifts_allocation_limit.
void require_allocatable(const context& ctx, std::size_t bytes, const char* call,
                         cl_mem_flags flags = 0);

/// The memory flags that a closed list of properties holds.
cl_mem_flags flags_among(const std::vector<cl_ulong>& properties) noexcept;

/// NULL for no elements, because OpenCL has no empty buffers.
cl_mem create_buffer(const context& ctx, std::size_t elements, std::size_t element_size,
                     cl_mem_flags flags, const void* host);

/// A sub-buffer of `whole`, which may be one itself.
cl_mem create_slice(const memory& whole, lease* lent, std::size_t first, std::size_t elements,
                    std::size_t element_size);

std::size_t whole_elements(std::size_t bytes, std::size_t element_size);

/// The state of a buffer that other code has made.
buffer_state describe_buffer(cl_mem buffer, std::size_t element_size);

/// The bytes of a buffer that a command works on.
struct buffer_bytes {
    cl_mem memory;
    cl_context context;
    std::size_t offset;
    std::size_t size;
    std::size_t element_size;
    lease* lent = nullptr;
};

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/buffer_storage.ipp>
#endif
