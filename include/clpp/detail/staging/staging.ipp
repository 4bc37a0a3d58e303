#pragma once

#include <clpp/detail/staging/ring.ipp>
#include <clpp/staging.hpp>

#include <utility>

namespace clpp {

CLPP_DETAIL_BODY staging::staging(queue q, const staging_options& options)
    : queue_{std::move(q)}, min_bytes_{options.min_bytes} {
    constexpr const char* call = "clpp::staging";
    detail::raw(queue_, call);
    if (options.chunk_bytes == 0) {
        detail::fail<argument_error>(CL_INVALID_VALUE, call, {"chunk_bytes must not be 0"});
    }
    if (options.force || has_own_memory(queue_.get_info<CL_QUEUE_DEVICE>())) {
        const unsigned usual = std::clamp(std::thread::hardware_concurrency() * 3 / 4, 1U, 12U);
        ring_ = {new detail::staging_ring{queue_.get_info<CL_QUEUE_CONTEXT>(), options.chunk_bytes,
                                          options.threads != 0 ? options.threads : usual,
                                          options.force},
                 [](const detail::staging_ring* ring) {
                     // In a child of fork, destroying the ring would wait for threads that exist
                     // only in the parent.
                     if (!detail::is_forked_child) {
                         delete ring;
                     }
                 }};
    }
}

CLPP_DETAIL_BODY bool staging::has_own_memory(const device& dev) {
    return (dev.get_info<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) == 0 &&
           !dev.try_get_info<device_info::host_unified_memory>().value_or(false);
}

CLPP_DETAIL_BODY void staging::upload(const detail::buffer_bytes& into,
                                      const std::byte* host) const {
    ring_->write(queue_, into, host);
}

CLPP_DETAIL_BODY void staging::download(const detail::buffer_bytes& from, std::byte* host) const {
    ring_->read(queue_, from, host);
}

} // namespace clpp
