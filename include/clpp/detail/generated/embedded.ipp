#pragma once

#include <clpp/detail/generated/embedded.hpp>
#include <clpp/detail/source/source_state.ipp>

namespace clpp::detail {

CLPP_DETAIL_BODY embedded_files::embedded_files(std::string_view base,
                                                std::span<const embedded_row> files,
                                                std::span<const embedded_row> links,
                                                std::span<const char* const> folders) {
    file_table table{std::string{base}, {}, {}, {folders.begin(), folders.end()}};
    for (const embedded_row& file : files) {
        table.files[file.path] += file.value;
    }
    for (const embedded_row& link : links) {
        table.links[link.path] = link.value;
    }
    table_ = std::make_shared<const file_table>(std::move(table));
}

CLPP_DETAIL_BODY source embedded_files::load(const std::string& path) const try {
    constexpr const char* call = "clpp::source";
    return make_source(make_source_state(
        {file_location::in(table_, path), locate_all(table_, table_->folders), call}, call));
} catch (const error&) {
    return make_source(std::make_shared<const source_state>(
        source_state{.name = path, .failure = std::current_exception()}));
}

} // namespace clpp::detail
