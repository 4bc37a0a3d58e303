// A trace as a table, with one row for each name.
#pragma once

#include <clpp/traced_command.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <iomanip>
#include <locale>
#include <map>
#include <new>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

struct trace_row {
    std::string_view name;
    std::size_t count = 0;
    std::size_t failed = 0;
    double bytes = 0;
    std::chrono::duration<double, std::nano> time{};
};

/// The sums for each name, the longest time first, and equal times in the order of appearance.
inline std::vector<trace_row> sum_by_name(std::span<const traced_command> commands) {
    std::vector<trace_row> rows;
    std::map<std::string_view, std::size_t> positions;
    for (const traced_command& command : commands) {
        const auto [position, is_new] = positions.try_emplace(command.name, rows.size());
        trace_row& row =
            is_new ? rows.emplace_back(trace_row{command.name}) : rows[position->second];
        ++(command.status == CL_COMPLETE ? row.count : row.failed);
        row.bytes += command.duration.count() > 0 ? static_cast<double>(command.bytes) : 0;
        row.time += command.duration;
    }
    std::ranges::sort(rows, [&](const trace_row& a, const trace_row& b) {
        return a.time != b.time ? a.time > b.time : positions.at(a.name) < positions.at(b.name);
    });
    return rows;
}

inline std::string trace_table(std::span<const traced_command> commands) {
    const std::vector<trace_row> rows = sum_by_name(commands);
    int width = 7;
    for (const trace_row& row : rows) {
        width = (std::max)(width, static_cast<int>(row.name.size()));
    }
    std::ostringstream out;
    out.imbue(std::locale::classic());
    out << std::fixed << std::left << std::setw(width) << "command"
        << "    count     total ms      mean us      GB/s\n";
    for (const trace_row& row : rows) {
        const double nanoseconds = row.time.count();
        const double mean = row.count != 0 ? nanoseconds / static_cast<double>(row.count) : 0;
        out << std::left << std::setw(width) << row.name << std::right << std::setw(9) << row.count
            << std::setprecision(3) << std::setw(13) << nanoseconds / 1e6 << std::setprecision(1)
            << std::setw(13) << mean / 1e3;
        if (row.bytes > 0) {
            out << std::setw(10) << row.bytes / nanoseconds;
        }
        if (row.failed != 0) {
            out << "  and " << row.failed << " failed";
        }
        out << '\n';
    }
    if (!out) {
        throw std::bad_alloc{}; // A string stream fails for no other reason, and does not throw.
    }
    return out.str();
}

} // namespace clpp::detail
