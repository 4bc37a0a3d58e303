// The blocks of a pool, and its statistics.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/base/tasks.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/buffer_storage.hpp>
#include <clpp/detail/pool/pool_block.ipp>
#include <clpp/error.hpp>
#include <clpp/pool_stats.hpp>
#include <clpp/queue.hpp>

#include <atomic>
#include <map>
#include <mutex>
#include <utility>

namespace clpp::detail {

/// Shared by a pool and the buffers that it has handed out, which may outlive it.
///
/// Blocks are released after unlocking, because a release may wait for the device or run a
/// callback.
class pool_store {
public:
    pool_store(queue home, std::size_t limit)
        : home_{std::move(home)}, context_{home_.get_info<CL_QUEUE_CONTEXT>()},
          placing_{context_, home_.get_info<CL_QUEUE_DEVICE>()},
          rounds_up_{!has_quirk(home_.get(), quirk::reports_overruns)},
          largest_{static_cast<std::size_t>((std::min)(
              cl_ulong{SIZE_MAX},
              home_.get_info<CL_QUEUE_DEVICE>().get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()))},
          limit_{limit} {}

    [[nodiscard]] queue_state& home() const { return state_of(home_, "clpp::buffer_pool"); }
    [[nodiscard]] const context& get_context() const noexcept { return context_; }

    /// A block of at least `bytes`. Only the commands before its `home_fence` may still use it.
    pool_block take_block(std::size_t bytes) {
        bytes = rounds_up_ ? block_size_for(bytes, largest_) : bytes;
        if (std::optional<pool_block> block = take_cached(bytes)) {
            return std::move(*block);
        }
        pool_block block{create_or_make_room(bytes), bytes};
        const std::lock_guard lock{mutex_};
        ++stats_.misses;
        stats_.lent_bytes += bytes;
        return block;
    }

    /// Enqueues the fences of a block that has returned to the pool.
    void fence(pool_block& block) {
        constexpr std::size_t most_unflushed = 256; // See quirk::long_queues_are_slow.
        if (!block.unfenced) {
            return;
        }
        // The pool's queue gets a fence in any case, for commands that bypassed clpp.
        block.home_fence = fence_on(home());
        for (const std::shared_ptr<queue_state>& user : *block.unfenced) {
            block.other_fences.push_back(fence_on(*user));
        }
        block.unfenced.reset();
        if (++fences_ % most_unflushed == 0) {
            flush_for(block.home_fence);
        }
    }

    /// Caches a block whose fences are enqueued. A block without storage only updates the
    /// statistics.
    void take_back(pool_block block) noexcept {
        try {
            const std::lock_guard lock{mutex_};
            const std::size_t bytes = block.bytes;
            stats_.lent_bytes -= bytes;
            if (block.storage && bytes <= limit_) {
                block.returned_at = ++clock_;
                insert(block);
            }
        } catch (...) { // NOLINT(bugprone-empty-catch): the driver gets the block instead.
        }
        while (take_excess()) {
        }
    }

    /// Releases the cached blocks, and says whether there were any.
    bool clear() noexcept {
        blocks released;
        const std::lock_guard lock{mutex_};
        released.swap(cached_);
        by_age_.clear();
        stats_.cached_bytes = 0;
        return !released.empty();
    }

    /// From now on, every block goes back to the driver.
    void close() noexcept {
        {
            const std::lock_guard lock{mutex_};
            limit_ = 0;
        }
        clear();
    }

    [[nodiscard]] pool_stats stats() const {
        const std::lock_guard lock{mutex_};
        return stats_;
    }

private:
    using blocks = std::multimap<std::size_t, pool_block>;

    std::optional<pool_block> take_cached(std::size_t bytes) {
        // A block that is still in use moves to the back, and only a few are tried. So the search
        // stays short when the device has a long backlog.
        constexpr std::size_t most_tries = 8;
        std::uint64_t first_tried = 0;
        for (std::size_t i = 0; i < most_tries; ++i) {
            blocks::node_type candidate = take_next(bytes, first_tried);
            if (!candidate) {
                break;
            }
            first_tried = i == 0 ? candidate.mapped().returned_at : first_tried;
            fence(candidate.mapped());
            const bool ready = is_ready(candidate.mapped());
            const bool worth_keeping = !ready && !candidate.mapped().is_lost();
            const std::lock_guard lock{mutex_};
            if (ready) {
                ++stats_.hits;
                stats_.lent_bytes += bytes;
                return std::move(candidate.mapped());
            }
            if (worth_keeping && stats_.cached_bytes + bytes <= limit_) {
                insert(candidate.mapped());
            }
        }
        return std::nullopt;
    }

    blocks::node_type take_next(std::size_t bytes, std::uint64_t already_tried) {
        const std::lock_guard lock{mutex_};
        const auto next = cached_.lower_bound(bytes);
        const bool found = next != cached_.end() && next->first == bytes &&
                           next->second.returned_at != already_tried;
        return found ? extract(next) : blocks::node_type{};
    }

    /// The block that came back longest ago, if the pool holds more than its limit.
    blocks::node_type take_excess() noexcept {
        const std::lock_guard lock{mutex_};
        return stats_.cached_bytes > limit_ ? extract(by_age_.begin()->second)
                                            : blocks::node_type{};
    }

    /// Moves the block to the back of those of its size. If this throws, the block is untouched.
    void insert(pool_block& block) {
        const std::size_t bytes = block.bytes;
        const auto age = by_age_.try_emplace(block.returned_at).first;
        try {
            age->second = cached_.emplace(bytes, std::move(block));
        } catch (...) {
            by_age_.erase(age);
            throw;
        }
        stats_.cached_bytes += bytes;
    }

    blocks::node_type extract(blocks::const_iterator position) noexcept {
        stats_.cached_bytes -= position->first;
        by_age_.erase(position->second.returned_at);
        return cached_.extract(position);
    }

    bool is_ready(pool_block& block) const {
        std::erase_if(block.other_fences, has_passed);
        if (!block.other_fences.empty()) {
            return false;
        }
        // A block may be reused before its fence completes: the pool's queue keeps the order, and
        // other queues can wait for the fence. But they must not wait for a fence that waits for a
        // user event, because whoever is to set that event may be waiting for them.
        const bool ordered = home().is_in_order() && !home().events().waits_for_user_event() &&
                             status_of(block.home_fence) >= 0;
        return (ordered || has_passed(block.home_fence)) && !block.is_referenced();
    }

    memory create_or_make_room(std::size_t bytes) {
        try {
            return create(bytes);
        } catch (const error& failure) {
            const bool full = failure.code() == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                              failure.code() == CL_OUT_OF_RESOURCES ||
                              failure.code() == CL_OUT_OF_HOST_MEMORY;
            if (!full || !clear()) {
                throw;
            }
        }
        {
            const std::lock_guard lock{mutex_};
            ++stats_.retries;
        }
        return create(bytes);
    }

    // Drivers allocate a buffer at its first use. Migrating it to the device forces that now, so
    // that a lack of memory is reported here. A callback cannot wait for the migration, and skips
    // it.
    [[nodiscard]] memory create(std::size_t bytes) const {
        constexpr const char* call = "clEnqueueMigrateMemObjects";
        memory created =
            memory::adopt(create_buffer(context_, bytes, 1, CL_MEM_READ_WRITE, nullptr));
        if (this_thread.in_driver_callback) {
            return created;
        }
        cl_mem object = created.get();
        cl_event done = nullptr;
        const cl_int status = clEnqueueMigrateMemObjects(
            placing_.get(), 1, &object, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, nullptr, &done);
        if (status != CL_SUCCESS) {
            fail_with(status, call, {bytes, " bytes for a pool"});
        }
        event::adopt(done).wait();
        return created;
    }

    queue home_;
    context context_;
    queue placing_; // For those migrations, which must not wait for the user's commands.
    bool rounds_up_;
    std::size_t largest_;
    std::atomic<std::size_t> fences_{0};

    mutable std::mutex mutex_; // Guards what follows.
    std::size_t limit_;
    blocks cached_;
    std::map<std::uint64_t, blocks::const_iterator> by_age_;
    std::uint64_t clock_ = 0;
    pool_stats stats_;
};

} // namespace clpp::detail
