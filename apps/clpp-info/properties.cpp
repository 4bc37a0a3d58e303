#include "properties.hpp"

#include "lines.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace clpp_info {
namespace {

bool is_expected(const line& wanted, const subject& asked) {
    const clpp::query_row* const row = find_row(wanted.key);
    const bool has_need =
        asked.has(wanted.also) || (row != nullptr ? asked.promises(*row) : wanted.also.empty());
    return has_need && (wanted.only_if == nullptr || wanted.only_if(asked));
}

void add_line(properties& found, const line& wanted, const subject& asked, const options& chosen) {
    const std::string name{chosen.raw ? wanted.key : wanted.label};
    if (name.empty() || !chosen.matches(wanted.key)) {
        return;
    }
    const bool expected = is_expected(wanted, asked);
    const bool is_heading = wanted.how == style::heading;
    if (!expected && (is_heading || chosen.unexpected == unexpected_property::skip)) {
        return;
    }
    try {
        answer value = wanted.how(asked, wanted.key);
        value.human += value.human.empty() && asked.device && !is_heading ? "(n/a)" : wanted.unit;
        found.push_back({name, value});
    } catch (const failure& cause) {
        if (expected || chosen.unexpected == unexpected_property::show) {
            found.push_back({name, spell_text(cause.what())});
        }
    }
}

/// Adds the queries of the table that none of `lines` shows.
void add_remainder(properties& found, std::span<const line> lines, const subject& asked,
                   const options& chosen) {
    std::unordered_set<cl_uint> shown;
    for (const line& other : lines) {
        if (const clpp::query_row* const row = find_row(other.key)) {
            shown.insert(row->value);
        }
    }
    for (const clpp::query_row& row : asked.table()) {
        if (shown.insert(row.value).second) {
            add_line(found, {row.name, row.name}, asked, chosen);
        }
    }
}

} // namespace

properties describe(const subject& asked, const options& chosen) {
    const std::span<const line> lines = asked.device ? device_lines : platform_lines;
    properties found;
    for (const line& wanted : lines) {
        add_line(found, wanted, asked, chosen);
    }
    if (chosen.unexpected != unexpected_property::skip) {
        add_remainder(found, lines, asked, chosen);
    }
    return found;
}

properties describe_offline(const subject& asked, const options& chosen) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"CL_DEVICE_NAME", "CL_DEVICE_TYPE", "CL_DEVICE_GFXIP_MAJOR_AMD",
         "CL_DEVICE_GFXIP_MINOR_AMD", "CL_DEVICE_MAX_WORK_GROUP_SIZE", "CL_DEVICE_EXTENSIONS"});
    properties found;
    for (const line& wanted : device_lines) {
        if (std::ranges::find(keys, wanted.key) != keys.end()) {
            add_line(found, wanted, asked, chosen);
        }
    }
    return found;
}

} // namespace clpp_info
