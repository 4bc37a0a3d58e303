// The part of buffer<T> that counts in bytes and needs no T.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/memory/lease.hpp>
#include <clpp/error.hpp>
#include <clpp/memory.hpp>

#include <cstddef>
#include <utility>

namespace clpp::detail {

/// What a buffer remembers, so that commands and launches need not ask the driver.
class buffer_state {
public:
    buffer_state() = default;
    buffer_state(cl_context ctx, std::size_t elements, lease* lent = nullptr) noexcept
        : context_{ctx}, size_{elements}, lease_{lent} {}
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
    /// NULL unless the buffer comes from a pool.
    [[nodiscard]] lease* lent() const noexcept { return lease_.get(); }

    /// The state of another view of the same memory.
    [[nodiscard]] buffer_state resized(std::size_t elements) const noexcept {
        return {context_, elements, lent()};
    }

private:
    cl_context context_ = nullptr;
    std::size_t size_ = 0;
    lease_reference lease_;
};

inline void require_buffer(cl_context its_context, const char* call) {
    if (its_context == nullptr) [[unlikely]] {
        fail_empty(CL_INVALID_MEM_OBJECT, call, "buffer handle");
    }
}

// Asked first, because some drivers accept any size and fail at the first use.
inline void require_allocatable(const context& ctx, std::size_t bytes, const char* call) {
    constexpr std::size_t every_device_can = std::size_t{1} << 20U;
    if (bytes <= every_device_can) {
        return;
    }
    cl_ulong limit = 0;
    for (const device& dev : ctx.devices()) {
        const cl_ulong its_limit = dev.get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
        limit = its_limit > limit ? its_limit : limit;
    }
    if (bytes > limit) {
        fail<argument_error>(
            CL_INVALID_BUFFER_SIZE, call,
            {bytes, " bytes are more than the ", limit,
             " that the device can allocate at once (CL_DEVICE_MAX_MEM_ALLOC_SIZE)"});
    }
}

/// NULL for no elements, because OpenCL has no empty buffers.
inline cl_mem create_buffer(const context& ctx, std::size_t elements, std::size_t element_size,
                            cl_mem_flags flags, const void* host) {
    constexpr const char* call = "clCreateBuffer";
    cl_context owner = raw(ctx, call);
    const std::size_t bytes = byte_size(elements, element_size, call);
    if (bytes == 0) {
        return nullptr;
    }
    require_allocatable(ctx, bytes, call);
    cl_int status = CL_SUCCESS;
    // NOLINTNEXTLINE(*-const-cast): const memory is only copied, or used by a read-only buffer.
    cl_mem created = clCreateBuffer(owner, flags, bytes, const_cast<void*>(host), &status);
    if (status != CL_SUCCESS) {
        fail_with(status, call,
                  {bytes, " bytes with the flags ", flags, " (the size goes before the flags)"});
    }
    return created;
}

// Asked first, because some drivers make a misaligned slice and fail, or misread, at its use.
inline void require_aligned(const memory& root, std::size_t offset, std::size_t element_size) {
    std::size_t alignment = 1;
    for (const device& dev : root.get_info<CL_MEM_CONTEXT>().devices()) {
        const std::size_t its_alignment = dev.get_info<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
        alignment = its_alignment > alignment ? its_alignment : alignment;
    }
    if (offset % alignment != 0) {
        std::size_t step = 1;
        while (step * element_size % alignment != 0) {
            ++step;
        }
        fail<argument_error>(CL_MISALIGNED_SUB_BUFFER_OFFSET, "clCreateSubBuffer",
                             {"a slice must start at a multiple of ", alignment, " bytes (", step,
                              " elements), but this one starts at byte ", offset, " (element ",
                              offset / element_size, "); in commands, part() takes any offset"});
    }
}

inline cl_mem create_slice(const memory& whole, std::size_t first, std::size_t elements,
                           std::size_t element_size) {
    // OpenCL has no slices of slices, so those are cut from the root.
    const memory parent = whole.get_info<CL_MEM_ASSOCIATED_MEMOBJECT>();
    const memory& root = parent ? parent : whole;
    const std::size_t base = parent ? whole.get_info<CL_MEM_OFFSET>() : 0;
    const cl_buffer_region region{base + first * element_size, elements * element_size};
    require_aligned(root, region.origin, element_size);
    cl_int status = CL_SUCCESS;
    cl_mem created =
        clCreateSubBuffer(root.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    check(status, "clCreateSubBuffer");
    return created;
}

inline std::size_t whole_elements(std::size_t bytes, std::size_t element_size) {
    if (bytes % element_size != 0) {
        fail<argument_error>(
            CL_INVALID_BUFFER_SIZE, "clpp::buffer",
            {bytes, " bytes are no whole number of elements of ", element_size, " bytes"});
    }
    return bytes / element_size;
}

inline buffer_state describe_buffer(cl_mem buffer, std::size_t element_size) {
    if (query<mem_info, CL_MEM_TYPE>(getter_of(buffer)) != CL_MEM_OBJECT_BUFFER) {
        fail<argument_error>(CL_INVALID_MEM_OBJECT, "clpp::buffer",
                             {"the memory object is an image or a pipe"});
    }
    return {query_raw<cl_context>(buffer, mem_info::context),
            whole_elements(query<mem_info, CL_MEM_SIZE>(getter_of(buffer)), element_size)};
}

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
