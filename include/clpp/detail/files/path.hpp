// Paths as users pass them, without <filesystem>, which is slow to include. Inside clpp a path is
// a std::string in UTF-8.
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
struct path {
    template <path_like Path>
    path(const Path& given) { // NOLINT(*-explicit-*)
        if constexpr (std::convertible_to<const Path&, std::string_view>) {
            text = std::string_view{given};
        } else if constexpr (std::convertible_to<const Path&, std::u8string_view>) {
            for (const auto unit : std::basic_string_view<unit_of<Path>>{given}) {
                text += static_cast<char>(unit);
            }
        } else {
            text = path{given.u8string()}.text;
        }
        if (text.find('\0') != std::string::npos) {
            fail<argument_error>(CL_INVALID_VALUE, "clpp",
                                 {"the path \"", text.c_str(), "\" goes on after a NUL"});
        }
    }

    std::string text;

private:
    template <class Text>
    using unit_of = std::remove_cvref_t<decltype(std::declval<const Text&>()[0])>;
};

/// A parameter that takes one path, or a braced list or a range of them.
struct path_list {
    path_list() = default;
    // NOLINTBEGIN(*-explicit-*)
    path_list(std::initializer_list<path> several) {
        for (const path& one : several) {
            texts.push_back(std::string{one.text}); // NOLINT(*-use-emplace): one instantiation
        }
    }
    template <path_like Path>
    path_list(const Path& one) : path_list{path{one}} {}
    template <class Range>
        requires(!path_like<Range>) && requires(const Range& range) { path{*std::begin(range)}; }
    path_list(const Range& several) {
        for (const auto& one : several) {
            texts.push_back(path{one}.text);
        }
    }
    // NOLINTEND(*-explicit-*)

    std::vector<std::string> texts;
};

#ifdef _WIN32
inline constexpr std::string_view path_separators = "/\\";
constexpr bool is_absolute(std::string_view path) noexcept {
    return path.starts_with('/') || path.starts_with('\\') || path.find(':') == 1;
}
#else
inline constexpr std::string_view path_separators = "/";
constexpr bool is_absolute(std::string_view path) noexcept { return path.starts_with('/'); }
#endif

/// All before the file's name, with the last separator; empty for a bare name.
constexpr std::string_view folder_of(std::string_view path) noexcept {
    return path.substr(0, path.find_last_of(path_separators) + 1);
}

inline std::string join_path(std::string_view folder, std::string_view name) {
    if (folder.empty() || is_absolute(name)) {
        return concat({name});
    }
    return concat({folder, folder_of(folder) == folder ? "" : "/", name});
}

} // namespace clpp::detail
