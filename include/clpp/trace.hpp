/// @file
/// A record of where the device's time goes.
#pragma once

#include <clpp/detail/trace/trace_log.hpp>
#include <clpp/queue.hpp>
#include <clpp/traced_command.hpp>
#include <clpp/traced_queue.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace clpp {

/// Records the commands of one or more queues, with the times that their devices measured. Threads
/// may share a trace. Every report first waits for the commands recorded so far.
class trace {
public:
    /// No commands yet.
    trace() = default;
    /// A trace stays where it was made, like a mutex.
    trace(const trace&) = delete;
    /// A trace stays where it was made, like a mutex.
    trace& operator=(const trace&) = delete;
    /// Does not wait. Its traced queues stay usable.
    ~trace() = default;

    /// The commands of `q`, recorded under `queue_name`. The queue needs CL_QUEUE_PROFILING_ENABLE.
    [[nodiscard]] traced_queue record(const queue& q, std::string queue_name = "queue") const;

    /// The commands, in the order in which they were enqueued.
    [[nodiscard]] std::vector<traced_command> commands() const;

    /// A line of text for each kernel, command or name: count, total and mean time, and GB/s.
    [[nodiscard]] std::string table() const;

    /// The timeline in Chrome's Trace Event Format, for Perfetto.
    [[nodiscard]] std::string chrome_json() const;

    /// Writes `chrome_json()` to a file, or throws `error`.
    void save(const std::filesystem::path& file) const;

    /// Forgets the commands so far, such as those of a warm-up.
    void clear() const;

private:
    std::shared_ptr<detail::trace_log> log_ = std::make_shared<detail::trace_log>();
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/trace/trace.ipp>
#endif
