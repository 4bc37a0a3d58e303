#pragma once

#include <clpp/detail/source/source_state.ipp>
#include <clpp/source.hpp>

namespace clpp {

CLPP_DETAIL_BODY source::source(const std::string& name, std::string_view text)
    : state_{detail::make_source_state({name, text, "clpp::source"}, "clpp::source")} {}

CLPP_DETAIL_BODY source::source(std::span<const source> parts) {
    detail::source_parts all;
    for (const source& part : parts) {
        const detail::source_parts& its = detail::contents_of(part)->parts;
        all.insert(all.end(), its.begin(), its.end());
    }
    state_ = detail::join_parts(std::move(all), "clpp::source");
}

CLPP_DETAIL_BODY const std::string& source::name() const noexcept { return state_->name; }

CLPP_DETAIL_BODY const std::string& source::text() const {
    return detail::contents_of(*this)->text;
}

CLPP_DETAIL_BODY const std::vector<std::string>& source::files() const noexcept {
    return state_->files;
}

namespace detail {

CLPP_DETAIL_BODY source make_source(std::shared_ptr<const source_state> state) noexcept {
    return source(state);
}

CLPP_DETAIL_BODY const std::shared_ptr<const source_state>& contents_of(const source& code) {
    if (code.state_->failure) {
        std::rethrow_exception(code.state_->failure);
    }
    return code.state_;
}

CLPP_DETAIL_BODY source load_file(const std::string& path,
                                  const std::vector<std::string>& folders) {
    constexpr const char* call = "clpp::load_source";
    const file_location root = path.empty() ? file_location{} : file_location::on_disk(path);
    return make_source(make_source_state({root, locate_all(nullptr, folders), call}, call));
}

} // namespace detail
} // namespace clpp
