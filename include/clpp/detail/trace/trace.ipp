#pragma once

#include <clpp/detail/trace/chrome.ipp>
#include <clpp/detail/trace/summary.ipp>
#include <clpp/trace.hpp>

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

namespace clpp {

CLPP_DETAIL_BODY traced_queue trace::record(const queue& q, std::string queue_name) const {
    if ((q.get_info<CL_QUEUE_PROPERTIES>() & CL_QUEUE_PROFILING_ENABLE) == 0) {
        detail::fail<argument_error>(
            CL_PROFILING_INFO_NOT_AVAILABLE, "clpp::trace::record",
            {"the queue \"", queue_name, "\" was made without CL_QUEUE_PROFILING_ENABLE"});
    }
    return {q, detail::trace_tap{log_, q.get_info<CL_QUEUE_DEVICE>().get(), std::move(queue_name)}};
}

CLPP_DETAIL_BODY std::vector<traced_command> trace::commands() const { return log_->commands(); }

CLPP_DETAIL_BODY std::string trace::table() const { return detail::trace_table(commands()); }

CLPP_DETAIL_BODY std::string trace::chrome_json() const { return detail::chrome_trace(commands()); }

CLPP_DETAIL_BODY void trace::save(const std::filesystem::path& file) const {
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

CLPP_DETAIL_BODY void trace::clear() const { log_->clear(); }

} // namespace clpp
