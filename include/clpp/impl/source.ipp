#pragma once

#include <clpp/detail/source/assembly.hpp>
#include <clpp/detail/source/include_graph.hpp>
#include <clpp/detail/source/source_state.hpp>
#include <clpp/source.hpp>

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp {

CLPP_DETAIL_BODY source::source(detail::source_state& taken)
    : state_{detail::share(std::move(taken))} {}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature of 1.0.
CLPP_DETAIL_BODY source::source(std::string name, std::string_view text)
    : state_{detail::share(detail::assemble({name, text}, "clpp::source"))} {}

CLPP_DETAIL_BODY source::source(std::span<const source> parts) {
    detail::joiner whole;
    for (const source& part : parts) {
        whole.add(*part.state_);
    }
    state_ = detail::share(std::move(whole).finish());
}

CLPP_DETAIL_BODY source::source(std::initializer_list<source> parts)
    : source(std::span<const source>{parts.begin(), parts.size()}) {}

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
    constexpr const char* call = "clpp::load_source";
    std::vector<file_location> search;
    search.reserve(folders.size());
    for (const std::string& folder : folders) {
        search.push_back(file_location::on_disk(folder));
    }
    const file_location root = path.empty() ? file_location{} : file_location::on_disk(path);
    return make_source(assemble({root, search, call}, call));
}

} // namespace detail
} // namespace clpp
