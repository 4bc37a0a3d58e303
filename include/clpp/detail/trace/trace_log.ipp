#pragma once

#include <clpp/detail/trace/trace_log.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::vector<traced_command> trace_log::commands() {
    std::vector<event> awaited;
    {
        const std::lock_guard lock{mutex_};
        for (const entry& record : running_) {
            awaited.push_back(record.done);
        }
    }
    for (const event& done : awaited) {
        flush_for(done);
    }
    for (const event& done : awaited) {
        wait_until_over(done);
    }
    std::list<entry> over;
    const std::lock_guard lock{mutex_};
    while (!running_.empty() && collect_first(over)) {
    }
    return finished_;
}

CLPP_DETAIL_BODY void trace_log::clear() {
    std::list<entry> dropped;
    const std::lock_guard lock{mutex_};
    dropped.swap(running_);
    finished_.clear();
}

CLPP_DETAIL_BODY void trace_log::collect_finished() {
    constexpr std::size_t backlog = 1024;
    std::list<entry> over;
    const std::lock_guard lock{mutex_};
    while (running_.size() > backlog && collect_first(over)) {
    }
}

CLPP_DETAIL_BODY bool trace_log::collect_first(std::list<entry>& over) {
    entry& record = running_.front();
    record.command.status = status_of(record.done);
    if (record.command.status > CL_COMPLETE) {
        return false;
    }
    read_times(record);
    finished_.push_back(std::move(record.command));
    over.splice(over.end(), running_, running_.begin());
    return true;
}

CLPP_DETAIL_BODY void trace_log::read_times(entry& record) {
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
    // Each device has its own clock. The device's first command gives the offset from the host's
    // clock.
    const auto ticks = [](cl_ulong count) {
        return nanoseconds{static_cast<nanoseconds::rep>(count)};
    };
    const cl_ulong first = *queued != 0 && *queued < *start ? *queued : *start;
    const auto origin = origins_.try_emplace(record.device, ticks(first) - record.enqueued);
    record.command.start = ticks(*start) - origin.first->second;
    record.command.duration = ticks(*end - *start);
}

} // namespace clpp::detail
