// The C calls behind the commands for rectangles and cuboids.
#pragma once

#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/queue/buffer_calls.hpp>
#include <clpp/grid.hpp>

#include <cstddef>

namespace clpp::detail {

/// Some cells of a buffer.
struct buffer_cells {
    buffer_bytes bytes;
    grid_layout layout;
};

void enqueue_read(const submission& to, const buffer_cells& from, void* host,
                  const grid_layout& host_layout);

void enqueue_write(const submission& to, const buffer_cells& into, const void* host,
                   const grid_layout& host_layout);

void enqueue_fill(const submission& to, const buffer_cells& into, const void* value);

void enqueue_copy(const submission& to, const buffer_cells& from, const buffer_cells& into);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_QUEUES)
#include <clpp/detail/queue/grid_calls.ipp>
#endif
