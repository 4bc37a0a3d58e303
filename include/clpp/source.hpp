/// @file
/// OpenCL C source from files.
#pragma once

#include <clpp/detail/files/path.hpp>
#include <clpp/detail/handle.hpp>
#include <clpp/detail/lazy.hpp>
#include <clpp/detail/source/disk_files.hpp>
#include <clpp/detail/source/encoding.hpp>
#include <clpp/detail/source/expander.hpp>
#include <clpp/error.hpp>

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

CLPP_DETAIL_LAZY
void add_once(std::vector<std::string>& list, std::string item) {
    for (const std::string& present : list) {
        if (present == item) {
            return;
        }
    }
    list.push_back(std::move(item));
}

} // namespace detail

/// OpenCL C text that knows its file name and its includes, so that errors point into your files.
class source {
public:
    /// `text` from memory, which messages call `name`.
    source(std::string name, std::string_view text)
        : name_{std::move(name)}, text_{detail::concat({"#line 1 \"", detail::quotable(name_),
                                                        "\"\n", detail::clean_text(text)})} {}

    /// Several sources as one, in order, under the name of the first.
    CLPP_DETAIL_LAZY
    explicit source(std::span<const source> parts) {
        for (const source& part : parts) {
            name_ = text_.empty() ? part.name_ : name_;
            text_ += part.text_;
            for (const std::string& file : part.files_) {
                detail::add_once(files_, file);
            }
            for (const std::string& folder : part.state_) {
                detail::add_once(state_, folder);
            }
        }
    }

    /// The same, for a braced list: `program{ctx, {common, filter}}`.
    CLPP_DETAIL_LAZY
    source(std::initializer_list<source> parts)
        : source(std::span<const source>{parts.begin(), parts.size()}) {}

    /// The file's name, as it was given.
    [[nodiscard]] const std::string& name() const noexcept { return name_; }

    /// What a driver gets: UTF-8, with includes in place and `#line` markers.
    [[nodiscard]] const std::string& text() const noexcept { return text_; }

    /// Every file that was read, the main one first: those to watch for changes.
    [[nodiscard]] const std::vector<std::string>& files() const noexcept { return files_; }

private:
    friend detail::access;

    source(std::string name, detail::expansion&& expanded) noexcept
        : name_{std::move(name)}, text_{std::move(expanded.text)},
          files_{std::move(expanded.files)} {}

    std::string name_;
    std::string text_;
    std::vector<std::string> files_;
    std::vector<std::string> state_; ///< Where a driver must search for `#include MACRO`.
};

/// Reads a `.cl` file, in any usual encoding, with the files that it includes.
///
/// `file` is UTF-8 text or a `std::filesystem::path`, and `include_dirs` is one such path, or a
/// braced list or a range of them. An include that is not found is left for the build to find or to
/// report. Throws `error` for a file that cannot be read or is no text, and past 64 MiB, 100,000
/// includes or 200 levels of them.
template <detail::path_like Path>
[[nodiscard]] source load_source(const Path& file, const detail::path_list& include_dirs = {}) {
    detail::expansion expanded = detail::load_from(include_dirs.texts, detail::path{file}.text);
    const bool needs_search = expanded.needs_search;
    auto loaded = detail::access::make<source>(detail::path{file}.text, std::move(expanded));
    if (needs_search) {
        std::vector<std::string>& search = detail::access::state(loaded);
        for (const std::string& read : loaded.files()) {
            detail::add_once(search,
                             detail::os::absolute(detail::join_path(detail::folder_of(read), ".")));
        }
        for (const std::string& folder : include_dirs.texts) {
            detail::add_once(search, detail::os::absolute(folder));
        }
    }
    return loaded;
}

} // namespace clpp
