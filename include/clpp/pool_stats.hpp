/// @file
/// What a buffer pool counts.
#pragma once

#include <cstddef>

namespace clpp {

/// What a `buffer_pool` has done and holds. Bytes count whole blocks.
struct pool_stats {
    std::size_t hits = 0;         ///< Allocations that reused a block.
    std::size_t misses = 0;       ///< Allocations that went to the driver.
    std::size_t retries = 0;      ///< Times that the device was full and the pool freed its blocks.
    std::size_t lent_bytes = 0;   ///< In buffers that are alive.
    std::size_t cached_bytes = 0; ///< Kept for reuse; no more than the limit.
};

} // namespace clpp
