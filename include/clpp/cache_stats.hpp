/// @file
/// What a `program_cache` has done.
#pragma once

#include <cstddef>
#include <string>

namespace clpp {

/// The counts of one `program_cache` and its copies. Every build is a hit or a miss.
struct cache_stats {
    std::size_t hits = 0;       ///< Programs made from an entry.
    std::size_t misses = 0;     ///< Programs that went to the compiler.
    std::size_t stored = 0;     ///< Entries written.
    std::size_t not_stored = 0; ///< Programs that were built but could not be kept.
    std::size_t rejected = 0;   ///< Entries that were damaged, untrusted or refused by the driver.
    std::size_t evicted = 0;    ///< Entries removed to keep within the size limit.
    std::string last_problem;   ///< Why `not_stored` or `rejected` last grew.
};

} // namespace clpp
