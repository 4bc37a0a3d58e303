// What a queue, its copies and its events share: the context, what the commands wait for and keep
// alive, and their first failure.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/parking.hpp>
#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/callback_count.hpp>
#include <clpp/detail/event/callback_registry.hpp>
#include <clpp/detail/event/command_log.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/event/wait_graph.hpp>
#include <clpp/detail/quirks.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <utility>

namespace clpp::detail {

/// Its lock is never held over a call of the driver.
class queue_state final : public waiting_queue, public std::enable_shared_from_this<queue_state> {
public:
    /// The last handle waits only for a queue that `is_ours`. Others have owners of their own.
    queue_state(cl_command_queue raw, bool is_ours)
        : owner_{context::retain(query_raw<cl_context>(raw, queue_info::context))},
          raw_{queue_reference::retain(raw)},
          device_{query_raw<cl_device_id>(raw, queue_info::device)}, is_ours_{is_ours} {
        watch_for_fork();
    }
    queue_state(const queue_state&) = delete;
    queue_state& operator=(const queue_state&) = delete;

    /// If nothing has waited for the commands, callbacks take over what those keep alive.
    ~queue_state() override {
        struct keeper final : event_callback {
            void run() noexcept override {}
            std::shared_ptr<const void> kept;
        };
        while (const auto oldest = is_forked_child ? nullptr : log_.oldest()) {
            try {
                if (oldest->kept) {
                    auto callback = std::make_unique<keeper>();
                    callback->kept = oldest->kept;
                    flush();
                    when_over(oldest->done.get(), std::move(callback));
                }
            } catch (...) {
                outlast(oldest->done.get());
            }
            log_.remove(*oldest, false);
        }
    }

    [[nodiscard]] cl_command_queue raw() const noexcept { return raw_.get(); }
    [[nodiscard]] const context& owner() const noexcept { return owner_; }
    [[nodiscard]] cl_device_id device() const noexcept { return device_; }
    [[nodiscard]] bool is_in_order() const noexcept { return is_in_order_; }
    [[nodiscard]] const std::shared_ptr<callback_count>& callbacks() const noexcept {
        return callbacks_;
    }

    // Failures

    void fail_from(queue_position first, const failure& why) noexcept override {
        const std::lock_guard held{mutex_};
        if (!failure_) {
            failure_ = why;
            first_failed_ = first;
        }
        first_failed_ = first < first_failed_ ? first : first_failed_;
        has_new_failure_ = true;
    }

    /// For a failure that the driver has reported.
    void report(queue_position first, cl_int code) noexcept {
        if (!failure_at(first)) {
            fail_from(first, {code});
            resume();
        }
    }

    /// The failure that the command at `position` comes after or is part of, if clpp knows of one.
    [[nodiscard]] failure failure_at(queue_position position) const noexcept {
        const std::lock_guard held{mutex_};
        return position >= first_failed_ ? failure_ : failure{};
    }

    /// Throws if any command has failed.
    void require_sound(const char* call) const {
        if (const failure why = failure_at(next_position())) {
            throw_failure(why, call,
                          {"a command of this queue has failed or was dropped, so later ones may "
                           "have wrong data; make a new queue"});
        }
    }

    // Commands

    [[nodiscard]] queue_position next_position() const noexcept { return log_.next_position(); }

    /// Set while every command must be logged, for quirk::failure_frees_events_in_use.
    [[nodiscard]] const std::atomic<bool>& needs_events() const noexcept { return needs_events_; }

    /// Logs a command that has just been enqueued, and returns its position.
    queue_position log(command_log::entries& prepared, event_reference done) noexcept {
        const std::shared_ptr<logged_command> entry = prepared.front();
        entry->done = std::move(done);
        entry->node = last_node();
        if (log_.add(prepared) || entry->kept) {
            collect_finished();
        }
        return entry->position;
    }

    /// Notes the failures among the logged commands that are over, and lets go of those.
    void collect_finished() noexcept {
        for (auto oldest = log_.oldest(); oldest && collect(*oldest, false);) {
            oldest = log_.oldest();
        }
    }

    /// Called after a wait, to learn of the failures that the driver keeps to itself.
    void catch_up() noexcept {
        static_cast<void>(is_held());
        collect_finished();
    }

    /// Keeps `used` until the commands so far are over.
    void keep_until_done(std::shared_ptr<const void> used) {
        command_log::entries prepared = command_log::prepare();
        event_reference fence = enqueue_fence();
        prepared.front()->kept = std::move(used);
        log(prepared, std::move(fence));
    }

    // Gates

    /// The node of the next command. NULL if the queue is behind no gate.
    [[nodiscard]] std::shared_ptr<wait_node> last_node() const noexcept {
        const std::lock_guard held{mutex_};
        return last_node_;
    }

    /// Puts the later commands behind `node`, and that behind what came before and `ahead`.
    void append(const std::shared_ptr<wait_node>& node,
                std::span<const std::shared_ptr<wait_node>> ahead,
                wait_node::list& prepared) noexcept {
        std::shared_ptr<wait_node> previous = node;
        {
            const std::lock_guard held{mutex_};
            last_node_.swap(previous);
            needs_events_ = frees_events_;
        }
        if (previous) {
            node->follow(previous, prepared);
        }
        for (const std::shared_ptr<wait_node>& awaited : ahead) {
            node->follow(awaited, prepared);
        }
        node->start_waiting();
    }

    /// Whether the next command would wait for a user event that is not yet set.
    [[nodiscard]] bool is_held() const noexcept {
        const std::shared_ptr<wait_node> last = last_node();
        return last && last->is_held();
    }

    /// Fails the user events of clpp's that hold up the queue.
    void abandon_user_events() const noexcept {
        if (const std::shared_ptr<wait_node> last = last_node()) {
            last->abandon_user_events();
        }
    }

    void resume() noexcept override {
        std::shared_ptr<wait_node> passed; // Released with the lock open.
        bool has_failed = false;
        {
            const std::lock_guard held{mutex_};
            if (last_node_ && !last_node_->is_pending()) {
                passed.swap(last_node_);
                needs_events_ = false;
            }
            has_failed = std::exchange(has_new_failure_, false);
        }
        try {
            if (has_failed) {
                run_stranded_callbacks();
            }
            if (wants_flush_.exchange(false)) {
                flush();
            }
        } catch (...) { // NOLINT(bugprone-empty-catch): a wait for the commands reports that.
        }
    }

    /// Runs the callbacks of failed commands, now and when the driver has got through the queue:
    /// see quirk::no_callbacks_after_failure.
    void run_stranded_callbacks() {
        struct search final : event_callback {
            explicit search(std::shared_ptr<callback_count> all) : counted{std::move(all)} {}
            void run() noexcept override {
                event_callbacks().run_stranded(callback_registry::own_commands);
            }
            counted_callback counted;
        };
        event_callbacks().run_stranded(callback_registry::own_commands);
        if (callbacks_->started != callbacks_->ended &&
            has_quirk(device_, quirk::failures_spread_late)) {
            when_over(enqueue_fence().get(), std::make_unique<search>(callbacks_));
            flush();
        }
    }

    // Waiting

    /// Makes sure that the commands get to run: now, or where that would block, once they can.
    void flush() {
        const std::shared_ptr<wait_node> last = last_node();
        if (last && flush_blocks_) {
            wants_flush_ = true;
            if (last->is_held() || !wants_flush_.exchange(false)) {
                return;
            }
        }
        check(clFlush(raw()), "clFlush");
    }

    /// Whether `flush` has to leave all commands where they are.
    [[nodiscard]] bool flush_is_put_off() const noexcept { return wants_flush_; }

    /// Waits for the commands so far, and returns the driver's status.
    cl_int finish() noexcept {
        prepare_to_block();
        if (finish_locks_) {
            try {
                outlast(enqueue_fence().get());
            } catch (...) { // NOLINT(bugprone-empty-catch): clFinish waits too.
            }
        }
        const cl_int status = clFinish(raw());
        catch_up();
        return status;
    }

    /// Called before a command that works in the user's own memory.
    void note_host_memory() noexcept { uses_host_memory_ = true; }

    /// Called before a command that waits for a gate. The commands before it need an event of their
    /// own if `finish_what_can_run` is to wait for them.
    void prepare_for_gate() {
        if (uses_host_memory_) {
            keep_until_done(nullptr);
        }
        if (completes_in_batches_) {
            flush();
        }
    }

    /// Waits for the commands so far, but for those that a user event holds up.
    void finish_what_can_run() noexcept {
        try {
            keep_until_done(nullptr);
        } catch (...) {
            if (!is_held()) {
                finish();
            }
        }
        const queue_position end = next_position();
        for (auto oldest = log_.oldest(); oldest && oldest->position < end;
             oldest = log_.oldest()) {
            if (const auto node = oldest->node.lock(); node && node->is_held()) {
                return;
            }
            if (oldest->done) {
                outlast(oldest->done.get());
            }
            collect(*oldest, true);
        }
    }

    // Handles

    void add_handle() noexcept { ++handles_; }
    void remove_handle() noexcept {
        if (--handles_ == 0 && !is_forked_child) {
            close();
        }
    }

    /// Whether the last handle has gone, and has seen all commands end.
    [[nodiscard]] bool is_drained() const noexcept { return is_drained_; }

private:
    [[nodiscard]] event_reference enqueue_fence() const {
        cl_event done = nullptr;
        check(clEnqueueMarkerWithWaitList(raw(), 0, nullptr, &done), "clEnqueueMarkerWithWaitList");
        return event_reference::adopt(done);
    }

    void when_over(cl_event command, std::unique_ptr<event_callback> callback) const {
        event_callbacks().add(command, device_, callback_registry::own_commands,
                              std::move(callback));
    }

    /// Takes the oldest command off the log, if it is over or `has_been_awaited`.
    bool collect(const logged_command& oldest, bool has_been_awaited) noexcept {
        cl_event done = oldest.done.get();
        cl_int status = done != nullptr ? peek_status(done) : CL_COMPLETE;
        if (status > CL_COMPLETE && !has_been_awaited) {
            return false;
        }
        if (done != nullptr && hides_failures_ && !this_thread.in_driver_callback &&
            clWaitForEvents(1, &done) == abandoned) {
            status = abandoned;
        }
        if (status < 0) {
            report(oldest.position, status);
        }
        // After a failure, a command's end no longer proves that those before it have ended.
        log_.remove(oldest, (frees_events_ || oldest.kept) && failure_at(oldest.position));
        return true;
    }

    /// Waits for the commands and for their callbacks, which may add further commands. False if
    /// that could deadlock.
    bool drain() noexcept {
        constexpr int most_errors = 8; // A wait can itself fail, while the commands still run.
        for (int errors = 0; may_wait() && !is_held();) {
            const unsigned ended = callbacks_->ended;
            const bool has_callbacks = callbacks_->started != ended;
            if (finish() != CL_SUCCESS) {
                if (++errors == most_errors) {
                    return true;
                }
            } else if (has_callbacks) {
                callbacks_->ended.wait(ended);
            } else {
                return true;
            }
        }
        return false;
    }

    void close() noexcept {
        is_drained_ = is_ours_ && drain();
        // Another owner's queue comes back too, so that clpp sees a foreign user event being set.
        if (is_drained_ || (!is_ours_ && !is_held())) {
            return;
        }
        using parked = std::shared_ptr<queue_state>;
        try {
            if (!is_parked_.exchange(true)) {
                park(
                    [](void* object) noexcept {
                        const std::unique_ptr<parked> self{static_cast<parked*>(object)};
                        (*self)->is_parked_ = false;
                        (*self)->close();
                    },
                    new parked{shared_from_this()});
            }
            flush();
        } catch (...) { // NOLINT(bugprone-empty-catch): the driver's release flushes too.
        }
    }

    context owner_; // See quirk::forgets_released_objects.
    queue_reference raw_;
    cl_device_id device_;
    bool is_ours_;
    bool is_in_order_ = (query<queue_info, CL_QUEUE_PROPERTIES>(getter_of(raw())) &
                         CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    bool frees_events_ = has_quirk(device_, quirk::failure_frees_events_in_use);
    bool hides_failures_ = has_quirk(device_, quirk::failed_command_reads_complete);
    bool flush_blocks_ = has_quirk(device_, quirk::flush_runs_the_queue);
    bool completes_in_batches_ = has_quirk(device_, quirk::commands_complete_in_batches);
    bool finish_locks_ = has_quirk(device_, quirk::enqueue_blocks_in_callbacks);

    std::shared_ptr<callback_count> callbacks_ = std::make_shared<callback_count>();
    command_log log_;
    std::atomic<std::size_t> handles_{0};
    std::atomic<bool> needs_events_{false};
    std::atomic<bool> wants_flush_{false};
    std::atomic<bool> uses_host_memory_{false};
    std::atomic<bool> is_drained_{false};
    std::atomic<bool> is_parked_{false};

    mutable std::mutex mutex_; // Guards what follows.
    std::shared_ptr<wait_node> last_node_;
    failure failure_;
    queue_position first_failed_ = UINT64_MAX;
    bool has_new_failure_ = false;
};

} // namespace clpp::detail
