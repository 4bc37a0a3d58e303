// The C calls behind the commands for buffers.
#pragma once

#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/buffer_storage.hpp>
#include <clpp/detail/memory/mapped_region.hpp>
#include <clpp/error.hpp>

#include <cstddef>

namespace clpp::detail {

/// Throws unless there is a buffer, and it is of this context.
void require_buffer_of(const context& ctx, const buffer_bytes& bytes, const char* call);

/// Every command on a buffer starts here. It throws if the bytes are mapped or belong to another
/// API, and tells the buffer's resource about the queue.
void require_usable(const submission& to, const buffer_bytes& bytes, access use, const char* call);

/// Throws unless the `other` side of a command has as many elements.
void require_same_size(const buffer_bytes& bytes, std::size_t other_size, const char* other,
                       const char* call);

buffer_bytes element_at(buffer_bytes all, std::size_t index, const char* call);

void enqueue_read(const submission& to, const buffer_bytes& from, void* host,
                  std::size_t host_size);

void enqueue_write(const submission& to, const buffer_bytes& into, const void* host,
                   std::size_t host_size);

void enqueue_copy(const submission& to, const buffer_bytes& from, const buffer_bytes& into);

/// The length of the shortest pattern that OpenCL can fill with and that repeats to `value`, or 0.
std::size_t fill_period(const void* value, std::size_t size) noexcept;

void enqueue_fill(const submission& to, const buffer_bytes& into, const void* value);

void enqueue_map(const submission& to, const buffer_bytes& bytes, cl_map_flags flags,
                 mapped_region& region);

void enqueue_migrate(const submission& to, cl_mem object, resource* shared,
                     cl_mem_migration_flags flags);

void enqueue_migrate(const submission& to, const buffer_bytes& bytes, cl_mem_migration_flags flags);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_QUEUES)
#include <clpp/detail/queue/buffer_calls.ipp>
#endif
