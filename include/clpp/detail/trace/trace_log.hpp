// The commands that a trace has seen, and their times.
#pragma once

#include <clpp/detail/base/tasks.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/event.hpp>
#include <clpp/traced_command.hpp>

#include <chrono>
#include <concepts>
#include <cstddef>
#include <list>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

namespace clpp::detail {

class trace_log {
public:
    /// Calls `submit`, which returns its command's event, and keeps a record of it.
    template <std::invocable Submit>
    event record(traced_command command, cl_device_id device, const Submit& submit) {
        // Everything that can throw comes before the command, which may use the caller's memory
        // once it runs.
        collect_finished();
        std::list<entry> added;
        entry& record = added.emplace_back(entry{std::move(command), device, elapsed(), {}});
        event done = submit();
        try {
            record.done = done;
        } catch (...) {
            wait_ignoring_failure(done.get());
            throw;
        }
        const std::lock_guard lock{mutex_};
        running_.splice(running_.end(), added);
        return done;
    }

    /// Waits for the commands so far, and lists all that are over.
    std::vector<traced_command> commands();

    void clear();

private:
    using nanoseconds = std::chrono::nanoseconds;

    struct entry {
        traced_command command;
        cl_device_id device;
        nanoseconds enqueued;
        event done;
    };

    [[nodiscard]] nanoseconds elapsed() const { return std::chrono::steady_clock::now() - began_; }

    /// Keeps a long run from piling up the driver's events.
    void collect_finished();

    /// Moves the oldest entry to `over`, so that the caller releases its event after unlocking.
    bool collect_first(std::list<entry>& over);

    void read_times(entry& record);

    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    postponing_mutex mutex_; // Guards what follows.
    std::list<entry> running_;
    std::vector<traced_command> finished_;
    std::map<cl_device_id, nanoseconds> origins_;
};

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/trace/trace_log.ipp>
#endif
