/// @file
/// A record of where the device's time goes.
#pragma once

#include <clpp/detail/trace/chrome.hpp>
#include <clpp/detail/trace/summary.hpp>
#include <clpp/detail/trace/trace_log.hpp>
#include <clpp/error.hpp>
#include <clpp/queue.hpp>
#include <clpp/traced_command.hpp>
#include <clpp/traced_queue.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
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

    /// The verbs of `q`, recorded under `queue_name`. The queue needs CL_QUEUE_PROFILING_ENABLE.
    // NOLINTNEXTLINE(modernize-use-nodiscard): its type is
    traced_queue record(const queue& q, std::string queue_name = "queue") const {
        if ((q.get_info<CL_QUEUE_PROPERTIES>() & CL_QUEUE_PROFILING_ENABLE) == 0) {
            detail::fail<argument_error>(
                CL_PROFILING_INFO_NOT_AVAILABLE, "clpp::trace::record",
                {"the queue \"", queue_name, "\" was made without CL_QUEUE_PROFILING_ENABLE"});
        }
        return detail::access::make<traced_queue>(
            q, detail::trace_tap{log_, q.get_info<CL_QUEUE_DEVICE>().get(), std::move(queue_name)});
    }

    /// The commands, in the order in which they were enqueued.
    [[nodiscard]] std::vector<traced_command> commands() const { return log_->commands(); }

    /// A line of text for each kernel, verb or name: count, total and mean time, and GB/s.
    [[nodiscard]] std::string table() const { return detail::trace_table(commands()); }

    /// The timeline in Chrome's Trace Event Format, for Perfetto.
    [[nodiscard]] std::string chrome_json() const { return detail::chrome_trace(commands()); }

    /// Writes `chrome_json()` to a file, or throws `error`.
    void save(const std::filesystem::path& file) const {
        const std::string json = chrome_json();
        errno = 0;
        std::ofstream out{file, std::ios::binary};
        out << json;
        out.close();
        if (!out) {
            const std::string cause = std::generic_category().message(errno != 0 ? errno : EIO);
            const std::u8string name = file.u8string();
            detail::fail(CL_INVALID_VALUE, "clpp::trace::save",
                         {"cannot write \"", std::string{name.begin(), name.end()}, "\": ", cause});
        }
    }

    /// Forgets the commands so far, such as those of a warm-up.
    void clear() const { log_->clear(); }

private:
    std::shared_ptr<detail::trace_log> log_ = std::make_shared<detail::trace_log>();
};

} // namespace clpp
