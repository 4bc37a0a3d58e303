// This program's operator new counts, and fails on request. The fake driver's own use is exempt.
#pragma once

#include <atomic>

namespace fake {

struct allocation_control {
    std::atomic<bool (*)()> exempt{nullptr}; ///< Nothing is counted until this is set.
    std::atomic<long> fail_at{0};            ///< Counts down; the allocation that reaches 0 fails.
    std::atomic<bool> failed{false};
    std::atomic<long> live{0};
};

inline constinit allocation_control allocations;

} // namespace fake
