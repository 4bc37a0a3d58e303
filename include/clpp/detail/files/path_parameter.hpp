// Paths as users pass them. They become UTF-8 text at once, so that a public header can take a
// std::filesystem::path without including <filesystem>.
#pragma once

#include <clpp/error.hpp>

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

/// Text, or a `std::filesystem::path`.
template <class T>
concept path_like = std::convertible_to<const T&, std::string_view> ||
                    std::convertible_to<const T&, std::u8string_view> ||
                    requires(const T& path) { path.u8string(); };

/// A parameter that takes any `path_like`.
struct path_text {
    template <path_like Path>
    path_text(const Path& given) { // NOLINT(*-explicit-*)
        if constexpr (std::convertible_to<const Path&, std::string_view>) {
            text = std::string_view{given};
        } else if constexpr (std::convertible_to<const Path&, std::u8string_view>) {
            const std::u8string_view units{given};
            text.assign(reinterpret_cast<const char*>(units.data()), units.size());
        } else {
            text = path_text{given.u8string()}.text;
        }
        if (text.find('\0') != std::string::npos) {
            fail<argument_error>(CL_INVALID_VALUE, "clpp",
                                 {"the path \"", text.c_str(), "\" goes on after a NUL"});
        }
    }

    std::string text;
};

/// A parameter that takes one path, or a braced list or a range of them.
struct path_list {
    path_list() = default;
    // NOLINTBEGIN(*-explicit-*)
    path_list(std::initializer_list<path_text> several);
    template <path_like Path>
    path_list(const Path& one) : path_list{path_text{one}} {}
    template <class Range>
        requires(!path_like<Range>) &&
                requires(const Range& range) { path_text{*std::begin(range)}; }
    path_list(const Range& several) {
        for (const auto& one : several) {
            add(path_text{one});
        }
    }
    // NOLINTEND(*-explicit-*)

    void add(const path_text& one);

    std::vector<std::string> texts;
};

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/files/path_parameter.ipp>
#endif
