#pragma once

#include <clpp/build_options.hpp>
#include <clpp/detail/program/file_build.ipp>

namespace clpp {

CLPP_DETAIL_BODY build_options& build_options::define(std::string_view name) {
    return add({"-D", detail::macro_head(name)});
}

CLPP_DETAIL_BODY build_options& build_options::define(std::string_view name,
                                                      std::string_view value) {
    return add({"-D", detail::macro_head(name), "=", detail::one_word(name, value)});
}

CLPP_DETAIL_BODY build_options& build_options::language(version opencl_c) {
    return add({"-cl-std=CL", opencl_c.major, ".", opencl_c.minor});
}

CLPP_DETAIL_BODY build_options& build_options::flag(build_flag standard) {
    // In the order of the enumeration.
    constexpr std::array spellings{"-cl-single-precision-constant",
                                   "-cl-denorms-are-zero",
                                   "-cl-fp32-correctly-rounded-divide-sqrt",
                                   "-cl-opt-disable",
                                   "-cl-uniform-work-group-size",
                                   "-cl-no-subgroup-ifp",
                                   "-cl-mad-enable",
                                   "-cl-no-signed-zeros",
                                   "-cl-unsafe-math-optimizations",
                                   "-cl-finite-math-only",
                                   "-cl-fast-relaxed-math",
                                   "-w",
                                   "-Werror",
                                   "-g"};
    return add({spellings.at(static_cast<std::size_t>(standard))});
}

CLPP_DETAIL_BODY build_options& build_options::flag(std::string_view text) {
    std::string line;
    for (const char c : text) {
        if (c == '\0') {
            detail::fail<argument_error>(CL_INVALID_BUILD_OPTIONS, "clpp::build_options",
                                         {"the options \"", line, "\" go on after a NUL"});
        }
        // See quirk::options_split_at_spaces_only.
        line += c == '\n' || c == '\r' || c == '\t' ? ' ' : c;
    }
    return line.empty() ? *this : add({line});
}

CLPP_DETAIL_BODY build_options& build_options::resolve_types() noexcept {
    settings_.types = detail::type_resolution::at_build;
    return *this;
}

CLPP_DETAIL_BODY build_options& build_options::add(detail::pieces option) {
    detail::append(settings_.text, {settings_.text.empty() ? "" : " ", detail::concat(option)});
    return *this;
}

CLPP_DETAIL_BODY build_options& build_options::add_dependency(std::string folder) {
    settings_.dependencies.push_back(std::move(folder));
    return *this;
}

CLPP_DETAIL_BODY build_options& build_options::add_include_dir(std::string folder) {
    settings_.include_dirs.push_back(std::move(folder));
    settings_.builder = detail::build_with_files;
    return *this;
}

} // namespace clpp
