// The part of buffer<T> that counts in bytes and needs no T.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/memory/resource.hpp>
#include <clpp/error.hpp>
#include <clpp/memory.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace clpp::detail {

inline constexpr cl_mem_flags kernel_access_flags =
    CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;

/// What a buffer remembers, so that commands and launches need not ask the driver.
class buffer_state {
public:
    buffer_state() = default;
    buffer_state(cl_context ctx, std::size_t elements) noexcept : context_{ctx}, size_{elements} {}
    buffer_state(const buffer_state&) = default;
    buffer_state& operator=(const buffer_state&) = default;
    buffer_state(buffer_state&& other) noexcept
        : context_{std::exchange(other.context_, nullptr)}, size_{std::exchange(other.size_, 0)} {}
    buffer_state& operator=(buffer_state&& other) noexcept {
        context_ = std::exchange(other.context_, nullptr);
        size_ = std::exchange(other.size_, 0);
        return *this;
    }
    ~buffer_state() = default;

    /// NULL tells "no buffer" from a buffer of no elements.
    [[nodiscard]] cl_context context() const noexcept { return context_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

private:
    cl_context context_ = nullptr;
    std::size_t size_ = 0;
};

/// A buffer's size as a parameter. It remembers whether it was an `int`, as OpenCL's flags are.
struct buffer_size : count {
    template <std::convertible_to<count> Number>
    constexpr buffer_size(Number size) // NOLINT(*-explicit-*)
        : count{size}, is_int{std::same_as<Number, int>} {}

    bool is_int;
};

/// Memory flags as a parameter. They remember whether they were of a type that sizes have.
struct buffer_flags {
    template <std::convertible_to<cl_mem_flags> Flags>
    constexpr buffer_flags(Flags flags) // NOLINT(*-explicit-*)
        : value{static_cast<cl_mem_flags>(flags)},
          may_be_size{std::integral<Flags> && !std::same_as<Flags, int>} {}

    cl_mem_flags value;
    bool may_be_size;
};

/// opencl.hpp takes the flags before the size, and some drivers accept the two when they are
/// swapped. This throws if they look swapped, and otherwise returns the flags.
cl_mem_flags flags_after_size(const context& ctx, buffer_size size, buffer_flags flags);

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

/// A sub-buffer of `whole`, which may be one itself. For no elements, it has only a resource.
memory create_slice(const memory& whole, std::size_t first, std::size_t elements,
                    std::size_t element_size);

std::size_t whole_elements(std::size_t bytes, std::size_t element_size);

/// The number of elements of a buffer that other code has made.
std::size_t count_elements(cl_mem buffer, std::size_t element_size);

/// The bytes of a buffer that a command works on.
struct buffer_bytes {
    cl_mem memory;
    cl_context context;
    std::size_t offset;
    std::size_t size;
    std::size_t element_size;
    resource* shared = nullptr;
};

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/memory/buffer_storage.ipp>
#endif
