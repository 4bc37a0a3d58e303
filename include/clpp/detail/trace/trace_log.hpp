// The commands that a trace has seen, and their times.
#pragma once

#include <clpp/detail/event/status.hpp>
#include <clpp/detail/mutex.hpp>
#include <clpp/event.hpp>
#include <clpp/traced_command.hpp>

#include <chrono>
#include <concepts>
#include <cstddef>
#include <list>
#include <map>
#include <utility>
#include <vector>

namespace clpp::detail {

class trace_log {
public:
    /// Calls `submit`, which returns its command's event, and keeps a record of it.
    template <std::invocable Submit>
    event record(traced_command command, cl_device_id device, const Submit& submit) {
        // Whatever can fail comes first: a command in flight may be using the caller's memory.
        collect_finished();
        std::list<entry> added;
        entry& record = added.emplace_back(entry{std::move(command), device, elapsed(), {}});
        event done = submit();
        try {
            record.done = done;
        } catch (...) {
            outlast(done.get());
            throw;
        }
        const lock held{mutex_};
        running_.splice(running_.end(), added);
        return done;
    }

    /// Waits for the commands so far, and lists all that are over.
    std::vector<traced_command> commands() {
        std::vector<event> awaited;
        {
            const lock held{mutex_};
            for (const entry& record : running_) {
                awaited.push_back(record.done);
            }
        }
        for (const event& done : awaited) {
            flush_for(done.get());
        }
        for (const event& done : awaited) {
            outlast(done.get());
        }
        const lock held{mutex_};
        while (!running_.empty() && collect_first()) {
        }
        return finished_;
    }

    void clear() {
        const lock held{mutex_};
        running_.clear();
        finished_.clear();
    }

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
    void collect_finished() {
        constexpr std::size_t backlog = 1024;
        const lock held{mutex_};
        while (running_.size() > backlog && collect_first()) {
        }
    }

    bool collect_first() {
        entry& record = running_.front();
        record.command.status = record.done.status();
        if (record.command.status > CL_COMPLETE) {
            return false;
        }
        read_times(record);
        finished_.push_back(std::move(record.command));
        running_.pop_front();
        return true;
    }

    void read_times(entry& record) {
        record.command.start = record.enqueued;
        if (record.command.status != CL_COMPLETE) {
            return;
        }
        const auto queued = record.done.try_get_profiling_info<CL_PROFILING_COMMAND_QUEUED>();
        const auto start = record.done.try_get_profiling_info<CL_PROFILING_COMMAND_START>();
        const auto end = record.done.try_get_profiling_info<CL_PROFILING_COMMAND_END>();
        if (!queued || !start || !end || *start == 0 || *end < *start) {
            return;
        }
        // Each device has a clock of its own. Its first command ties that to the host's.
        const auto ticks = [](cl_ulong count) {
            return nanoseconds{static_cast<nanoseconds::rep>(count)};
        };
        const cl_ulong first = *queued != 0 && *queued < *start ? *queued : *start;
        const auto origin = origins_.try_emplace(record.device, ticks(first) - record.enqueued);
        record.command.start = ticks(*start) - origin.first->second;
        record.command.duration = ticks(*end - *start);
    }

    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    mutex mutex_; // Guards what follows.
    std::list<entry> running_;
    std::vector<traced_command> finished_;
    std::map<cl_device_id, nanoseconds> origins_;
};

} // namespace clpp::detail
