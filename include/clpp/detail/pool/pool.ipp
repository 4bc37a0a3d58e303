#pragma once

#include <clpp/detail/pool/pooled_resource.ipp>
#include <clpp/pool.hpp>

namespace clpp {

CLPP_DETAIL_BODY buffer_pool::buffer_pool(const queue& q) : buffer_pool{q, quarter_of_memory(q)} {}

CLPP_DETAIL_BODY buffer_pool::buffer_pool(const queue& q, detail::count limit_bytes)
    : store_{std::make_shared<detail::pool_store>(q, limit_bytes)} {}

CLPP_DETAIL_BODY buffer_pool::~buffer_pool() { store_->close(); }

CLPP_DETAIL_BODY void buffer_pool::clear() const noexcept { store_->clear(); }

CLPP_DETAIL_BODY pool_stats buffer_pool::stats() const { return store_->stats(); }

CLPP_DETAIL_BODY const context& buffer_pool::owner() const noexcept {
    return store_->get_context();
}

CLPP_DETAIL_BODY memory buffer_pool::borrow(std::size_t bytes) const {
    const auto pooled = std::make_shared<detail::pooled_resource>(store_, bytes);
    memory block = pooled->storage();
    detail::resource_access::of(block) = pooled;
    return block;
}

CLPP_DETAIL_BODY std::size_t buffer_pool::quarter_of_memory(const queue& q) {
    const cl_ulong bytes = q.get_info<CL_QUEUE_DEVICE>().get_info<CL_DEVICE_GLOBAL_MEM_SIZE>();
    return static_cast<std::size_t>((std::min)(bytes / 4, cl_ulong{SIZE_MAX}));
}

} // namespace clpp
