// A trace in the Trace Event Format of Chrome, for Perfetto.
#pragma once

#include <clpp/detail/base/utf8.ipp>
#include <clpp/error.hpp>
#include <clpp/traced_command.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <vector>

namespace clpp::detail {

/// The format's unit, exactly and whatever the locale.
inline std::string as_microseconds(std::chrono::nanoseconds time) {
    const auto count = (std::max)(time.count(), std::chrono::nanoseconds::rep{0});
    return concat({count / 1000, ".", count / 100 % 10, count / 10 % 10, count % 10});
}

/// A row of the viewer. Its commands must not overlap, so an out-of-order queue may take several.
struct trace_track {
    std::string_view queue_name;
    std::chrono::nanoseconds busy_until;
};

inline std::string chrome_trace(const std::vector<traced_command>& commands) {
    std::multimap<std::chrono::nanoseconds, const traced_command&> by_start;
    for (const traced_command& command : commands) {
        by_start.emplace(command.start, command);
    }
    std::string json = R"({"displayTimeUnit":"ns","traceEvents":[)"
                       "\n"
                       R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"OpenCL"}})";
    std::vector<trace_track> tracks;
    for (const auto& entry : by_start) {
        const traced_command& command = entry.second;
        auto track = std::ranges::find_if(tracks, [&](const trace_track& known) {
            return known.queue_name == command.queue_name && known.busy_until <= command.start;
        });
        if (track == tracks.end()) {
            track = tracks.insert(track, {command.queue_name, {}});
            append(json, {",\n", R"({"ph":"M","pid":1,"tid":)", tracks.size(),
                          R"(,"name":"thread_name","args":{"name":)",
                          json_string(command.queue_name), "}}"});
        }
        track->busy_until = command.start + command.duration;
        append(json, {",\n", R"({"ph":"X","pid":1,"tid":)", track - tracks.begin() + 1,
                      R"(,"name":)", json_string(command.name), R"(,"ts":)",
                      as_microseconds(command.start), R"(,"dur":)",
                      as_microseconds(command.duration), R"(,"args":{"bytes":)", command.bytes});
        if (command.status != CL_COMPLETE) {
            append(json, {R"(,"error":)", json_string(error_name(command.status))});
        }
        json += "}}";
    }
    return json + "\n]}\n";
}

} // namespace clpp::detail
