// A pool's unit of device memory, and how the pool learns that the device is done with it.
//
// A destructor callback may come while a kernel still runs (quirk::destructor_callbacks_run_early).
// So when a block returns to the pool, a fence is put on every queue that has used it.
#pragma once

#include <clpp/detail/event/queue_state.hpp>
#include <clpp/event.hpp>
#include <clpp/memory.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace clpp::detail {

/// Rounds up by less than an eighth, so that requests of similar sizes share blocks.
constexpr std::size_t block_size_for(std::size_t bytes, std::size_t largest) noexcept {
    constexpr std::size_t finest_step = 256;
    const std::size_t eighth = std::bit_floor(bytes) / 8;
    const std::size_t step = eighth > finest_step ? eighth : finest_step;
    const std::size_t padding = (step - bytes % step) % step;
    return bytes <= largest && padding <= largest - bytes ? bytes + padding : bytes;
}

struct pool_block {
    memory storage;
    std::size_t bytes = 0;
    event home_fence{}; ///< Completes after the block's last use on the pool's queue.
    std::vector<event> other_fences{}; ///< Likewise, one for each other queue.
    /// If the block returned within a driver's callback, the queues that still need their fences.
    /// rusticl cannot enqueue there (quirk::enqueue_blocks_in_callbacks).
    std::optional<std::vector<std::shared_ptr<queue_state>>> unfenced{};
    /// Each slice holds this pointer until the driver destroys the slice. Intel's driver does not
    /// count slices among a buffer's references (quirk::slices_are_not_counted).
    std::shared_ptr<const void> slices{};
    std::uint64_t returned_at = 0;

    /// Whether a fence has failed, and so will never tell that the block is idle.
    [[nodiscard]] bool is_lost() const {
        const auto failed = [](const event& fence) { return status_of(fence) < 0; };
        return failed(home_fence) || std::ranges::any_of(other_fences, failed);
    }

    /// Whether anything but the pool holds the OpenCL object: a raw handle, say, or a mapping.
    [[nodiscard]] bool is_referenced() const {
        return slices.use_count() > 1 || storage.get_info<CL_MEM_REFERENCE_COUNT>() != 1;
    }
};

/// Whether the commands before `fence` are done. If not, this flushes their queue.
inline bool has_passed(const event& fence) {
    if (!fence || status_of(fence) == CL_COMPLETE) {
        return true;
    }
    flush_for(fence);
    return false;
}

} // namespace clpp::detail
