/// @file
/// OpenCL C source from files.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/files/path_parameter.hpp>
#include <clpp/error.hpp>

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp {

class source;

namespace detail {

struct source_state;

source make_source(std::shared_ptr<const source_state> state) noexcept;
/// Throws for embedded files that could not be loaded.
const std::shared_ptr<const source_state>& contents_of(const source& code);
source load_file(const std::string& path, const std::vector<std::string>& folders);

} // namespace detail

/// OpenCL C text that knows its file name and its includes, so that errors point into your files.
class source {
public:
    /// `text` from memory, which messages call `name`.
    source(const std::string& name, std::string_view text);

    /// Several sources as one, in order, under the name of the first.
    explicit source(std::span<const source> parts);

    /// The same, for a braced list: `program{ctx, {common, filter}}`.
    source(std::initializer_list<source> parts) : source(std::span{parts.begin(), parts.size()}) {}

    /// A copy, which shares the text. There is no move, so no source is ever without one.
    source(const source&) = default;
    /// Makes this a copy of another source.
    source& operator=(const source&) = default;
    /// The last copy frees the text.
    ~source() = default;

    /// The file's name, as it was given.
    [[nodiscard]] const std::string& name() const noexcept;

    /// The text with its includes in place, and with `#line` markers. Where only a driver can
    /// preprocess the files, the includes are left in it.
    [[nodiscard]] const std::string& text() const;

    /// Every file that was read, the main one first: those to watch for changes.
    [[nodiscard]] const std::vector<std::string>& files() const noexcept;

private:
    friend source detail::make_source(std::shared_ptr<const detail::source_state>) noexcept;
    friend const std::shared_ptr<const detail::source_state>& detail::contents_of(const source&);

    explicit source(std::shared_ptr<const detail::source_state>& taken) noexcept
        : state_{std::move(taken)} {}

    std::shared_ptr<const detail::source_state> state_;
};

/// Reads a `.cl` file with the files that it includes. UTF-16 and UTF-32 need a byte order mark. An
/// include that is not found is left for the build to find or to report.
///
/// @param file UTF-8 text or a `std::filesystem::path`.
/// @param include_dirs Where to look for includes: one such path, or a braced list or a range.
/// @throws error for a file that cannot be read or is no text, and past 64 MiB, 100,000 includes
///         or 200 levels of them.
///
/// @code{.cpp}
/// const clpp::source blur = clpp::load_source("kernels/blur.cl", {"kernels/include"});
/// const auto prog = clpp::program{ctx, blur}.build();
/// @endcode
template <detail::path_like Path>
[[nodiscard]] source load_source(const Path& file, const detail::path_list& include_dirs = {}) {
    return detail::load_file(detail::path_text{file}.text, include_dirs.texts);
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_PROGRAMS)
#include <clpp/detail/source/source.ipp>
#endif
