// The C calls behind the commands for images.
#pragma once

#include <clpp/detail/base/box.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/image/image_storage.hpp>
#include <clpp/detail/queue/buffer_calls.hpp>
#include <clpp/image_mapping.hpp>

#include <cstddef>

namespace clpp::detail {

void enqueue_read(const submission& to, const image_region& from, void* host,
                  std::size_t host_size);

void enqueue_write(const submission& to, const image_region& into, const void* host,
                   std::size_t host_size);

void enqueue_fill(const submission& to, const image_region& into, const void* color,
                  number_kind given);

void enqueue_copy(const submission& to, const image_region& from, const image_region& into);

void enqueue_copy(const submission& to, const image_region& from, const buffer_bytes& into);

void enqueue_copy(const submission& to, const buffer_bytes& from, const image_region& into);

void enqueue_map(const submission& to, const image_region& image, cl_map_flags flags,
                 mapped_image& host);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_QUEUES)
#include <clpp/detail/queue/image_calls.ipp>
#endif
