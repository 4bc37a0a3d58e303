#pragma once

#include <clpp/detail/files/files.hpp>
#include <clpp/detail/source/disk_files.hpp>
#include <clpp/detail/source/encoding.hpp>
#include <clpp/detail/source/expander.hpp>
#include <clpp/detail/source/source_state.hpp>
#include <clpp/source.hpp>

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp {

CLPP_DETAIL_BODY source::source(detail::source_state& taken)
    : state_{detail::share(std::move(taken))} {}

CLPP_DETAIL_BODY source::source(std::string name, std::string_view text) {
    std::string marked =
        detail::concat({"#line 1 \"", detail::quotable(name), "\"\n", detail::clean_text(text)});
    state_ = detail::share({.name = std::move(name), .text = std::move(marked)});
}

CLPP_DETAIL_BODY source::source(std::span<const source> parts) {
    detail::source_state whole{.name = parts.empty() ? "" : parts.front().name()};
    for (const source& part : parts) {
        whole.text += part.text();
        detail::add_missing(whole.files, part.files());
        detail::add_missing(whole.search, part.state_->search);
    }
    state_ = detail::share(std::move(whole));
}

CLPP_DETAIL_BODY const std::string& source::name() const noexcept { return state_->name; }

CLPP_DETAIL_BODY const std::string& source::text() const noexcept { return state_->text; }

CLPP_DETAIL_BODY const std::vector<std::string>& source::files() const noexcept {
    return state_->files;
}

namespace detail {

CLPP_DETAIL_BODY source make_source(source_state&& state) { return source(state); }

CLPP_DETAIL_BODY const std::shared_ptr<const source_state>&
contents_of(const source& code) noexcept {
    return code.state_;
}

CLPP_DETAIL_BODY source load_file(const std::string& path,
                                  const std::vector<std::string>& folders) {
    disk_files files{folders};
    expansion expanded = expander{files, "clpp::load_source"}.expand_file(path);
    source_state loaded{path, std::move(expanded.text), std::move(expanded.files)};
    if (expanded.needs_search) {
        std::vector<std::string> search;
        for (const std::string& read : loaded.files) {
            search.push_back(to_text(anchored(to_path(read).replace_filename("."))));
        }
        for (const std::string& folder : folders) {
            search.push_back(to_text(anchored(to_path(folder))));
        }
        add_missing(loaded.search, search);
    }
    return make_source(std::move(loaded));
}

} // namespace detail
} // namespace clpp
