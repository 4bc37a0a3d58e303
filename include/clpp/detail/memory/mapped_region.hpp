// The part of a mapping that needs no element type.
#pragma once

#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/resource.hpp>
#include <clpp/event.hpp>
#include <clpp/memory.hpp>

#include <cstddef>
#include <exception>
#include <memory>

namespace clpp::detail {

/// What the host may do with a mapping of these flags.
constexpr access access_of(cl_map_flags flags) noexcept {
    return flags == CL_MAP_READ ? access::read : access::write;
}

/// A mapped pointer, and what it takes to unmap it.
class mapped_region {
public:
    mapped_region() = default;
    /// From here on, commands that would clash with the mapping are refused.
    mapped_region(queue_state& queue, cl_mem mapped, resource& shared, const box& region,
                  access use);

    mapped_region(mapped_region&& other) noexcept;
    mapped_region& operator=(mapped_region&& other) noexcept;
    ~mapped_region();

    void open(void* address, std::size_t bytes) noexcept {
        address_ = address;
        bytes_ = bytes;
    }

    [[nodiscard]] void* address() const noexcept { return address_; }
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

    void unmap();

private:
    event start_unmap();
    void end_host_access() noexcept;

    void swap(mapped_region& other) noexcept;

    std::shared_ptr<queue_state> queue_;
    memory memory_; // Its resource keeps a pool from reusing the memory.
    box region_;    // Empty once commands may use it again.
    access use_ = access::read;
    void* address_ = nullptr;
    std::size_t bytes_ = 0;
    int exceptions_ = std::uncaught_exceptions();
};

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/memory/mapped_region.ipp>
#endif
