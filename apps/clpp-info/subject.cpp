#include "subject.hpp"

#include <algorithm>
#include <concepts>
#include <unordered_map>
#include <utility>

namespace clpp_info {
namespace {

template <class Family, class T>
answer read_as(const subject& asked, const clpp::query_row& row) {
    if constexpr (std::same_as<Family, clpp::platform_info>) {
        return spell(row, asked.platform.get_info_as<T>(row.value));
    } else {
        return spell(row, asked.device.get_info_as<T>(row.value));
    }
}

struct known_query {
    const clpp::query_row* row;
    answer (*read)(const subject&, const clpp::query_row&);
};

const std::unordered_map<std::string_view, known_query>& known_queries() {
    static const auto by_name = [] {
        std::unordered_map<std::string_view, known_query> all;
        const auto add = [&]<auto Name>(const clpp::query_row& row) {
            using family = decltype(Name);
            all[row.name] = {&row, read_as<family, clpp::info_t<family, Name>>};
        };
        clpp::for_each_query<clpp::platform_info>(add);
        clpp::for_each_query<clpp::device_info>(add);
        return all;
    }();
    return by_name;
}

} // namespace

const clpp::query_row* find_row(std::string_view key) {
    const auto found = known_queries().find(key);
    return found != known_queries().end() ? found->second.row : nullptr;
}

subject::subject(clpp::platform of_platform, clpp::device of_device)
    : platform{std::move(of_platform)}, device{std::move(of_device)} {
    // What fails here shows in its own line of the report.
    try {
        version = std::max(version, device ? device.opencl_version() : platform.opencl_version());
    } catch (const clpp::error&) { // NOLINT(bugprone-empty-catch)
    }
    try {
        extensions_ =
            " " + ask(device ? "CL_DEVICE_EXTENSIONS" : "CL_PLATFORM_EXTENSIONS").raw + " ";
    } catch (const failure&) { // NOLINT(bugprone-empty-catch)
    }
}

std::span<const clpp::query_row> subject::table() const {
    return device ? clpp::query_table<clpp::device_info> : clpp::query_table<clpp::platform_info>;
}

answer subject::ask(std::string_view key) const {
    const known_query& query = known_queries().at(key);
    return attempt("get " + std::string{key}, [&] { return query.read(*this, *query.row); });
}

cl_ulong subject::number_or_zero(std::string_view key) const {
    try {
        return ask(key).numbers.at(0);
    } catch (const failure&) {
        return 0;
    }
}

bool subject::has(std::string_view extension) const {
    return !extension.empty() &&
           extensions_.find(" " + std::string{extension} + " ") != std::string::npos;
}

bool subject::promises(const clpp::query_row& query) const {
    const auto is_met = [&](const clpp::query_row& row) {
        const auto digit = [&](std::size_t at) {
            return static_cast<unsigned>(row.since[at] - '0');
        };
        return row.since.starts_with("cl_") ? has(row.since)
                                            : version >= clpp::version{digit(0), digit(2)};
    };
    return is_met(query) || std::ranges::any_of(table(), [&](const clpp::query_row& row) {
               return row.value == query.value && is_met(row);
           });
}

} // namespace clpp_info
