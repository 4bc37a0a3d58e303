#pragma once

#include <clpp/detail/source/assembly.hpp>
#include <clpp/detail/source/embedded.hpp>
#include <clpp/detail/source/file_location.hpp>

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

CLPP_DETAIL_BODY embedded_files::embedded_files(std::string_view base,
                                                std::initializer_list<embedded_file> files,
                                                std::initializer_list<embedded_link> links,
                                                std::initializer_list<std::string_view> folders) {
    file_table table{std::string{base}, {}, {}, {folders.begin(), folders.end()}};
    for (const embedded_file& file : files) {
        table.files.emplace(file.path,
                            std::string_view{reinterpret_cast<const char*>(file.bytes), file.size});
    }
    for (const embedded_link& link : links) {
        table.links.emplace(link.path, link.target);
    }
    table_ = std::make_shared<const file_table>(std::move(table));
}

CLPP_DETAIL_BODY source embedded_files::load(const std::string& path) const {
    constexpr const char* call = "clpp_embed_kernels";
    std::vector<file_location> folders;
    for (const std::string& folder : table_->folders) {
        folders.push_back(file_location::in(table_, folder));
    }
    try {
        return make_source(assemble({file_location::in(table_, path), folders, call}, call));
    } catch (const error& failure) {
        return {path, concat({"#error \"", quotable(failure.what()), "\"\n"})};
    }
}

} // namespace clpp::detail
