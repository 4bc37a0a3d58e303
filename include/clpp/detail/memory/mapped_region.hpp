// The part of a mapping that needs no element type.
#pragma once

#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/lease.hpp>
#include <clpp/event.hpp>
#include <clpp/memory.hpp>

#include <cstddef>
#include <exception>
#include <memory>
#include <utility>

namespace clpp::detail {

/// A mapped pointer, and what it takes to unmap it.
class mapped_region {
public:
    mapped_region() = default;
    mapped_region(cl_command_queue queue, cl_mem mapped, lease* lent = nullptr);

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

    void swap(mapped_region& other) noexcept;

    std::shared_ptr<lease> lease_; // Keeps a pool from lending the memory again.
    queue_reference queue_;
    memory memory_;
    void* address_ = nullptr;
    std::size_t bytes_ = 0;
    int exceptions_ = std::uncaught_exceptions();
};

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/mapped_region.ipp>
#endif
