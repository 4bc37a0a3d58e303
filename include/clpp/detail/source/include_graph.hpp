// A text and all files that it may include, as they were when they were read.
#pragma once

#include <clpp/detail/base/unicode.hpp>
#include <clpp/detail/source/encoding.hpp>
#include <clpp/detail/source/file_location.hpp>
#include <clpp/detail/source/stray_characters.hpp>
#include <clpp/detail/source/survey.hpp>
#include <clpp/error.hpp>

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace clpp::detail {

/// What a header's name has led to.
struct include_edge {
    std::size_t file = 0;   ///< Its index in the graph.
    bool is_beside = false; ///< It was found without a search of the folders.
};

struct source_file {
    file_location at{};
    std::string identity{};  ///< Empty for a text from memory.
    std::string text{};      ///< In clean UTF-8.
    std::string problem{};   ///< Why it is no source, if it is none.
    bool is_altered = false; ///< A compiler would read its bytes in another way than `text`.
    survey surveyed{};
    std::map<std::string, include_edge, std::less<>> includes{}; ///< Those that were found.

    void analyse(bool was_utf8, const char* call) {
        if (const std::size_t line = find_swallowing_comment(text)) {
            fail<argument_error>(CL_INVALID_VALUE, call,
                                 {at.name, ":", line, ": ", swallowing_comment});
        }
        surveyed = surveyor{text}.run();
        is_altered |= !was_utf8 && surveyed.found.non_ascii;
    }
};

/// Searches as C compilers do: beside the including file for a name in quotes, then in the folders.
/// It takes every branch of a conditional, and reads each file once.
class include_graph {
public:
    include_graph(const std::string& name, std::string_view text) {
        source_file& root = files_.emplace_back();
        root.at.name = name;
        root.text = clean_text(text);
        root.is_altered = needs_cleaning(text);
        root.analyse(is_utf8(text), "clpp::source");
        found_ = root.surveyed.found;
    }

    include_graph(const file_location& root, const std::vector<file_location>& folders,
                  const char* call) {
        if (const std::string& problem = files_[load(root, call)].problem; !problem.empty()) {
            fail(CL_INVALID_VALUE, call, {"cannot read \"", root.name, "\": ", problem});
        }
        search(folders, call);
    }

    /// Assigns, as libc++ 19 leaks if the copy constructor of a deque throws.
    [[nodiscard]] include_graph copy() const {
        include_graph twin;
        twin = *this;
        return twin;
    }

    /// Adds `more` to the end of the folders, and looks again for what is missing.
    void search(const std::vector<file_location>& more, const char* call) {
        folders_.insert(folders_.end(), more.begin(), more.end());
        std::vector<bool> is_visited;
        visit(0, is_visited, call);
        // If a macro can name a file, those that macros spell out are part of the source too.
        for (std::size_t i = 0; found_.computed_include && i < files_.size(); ++i) {
            for (const std::string& header : files_[i].surveyed.macro_headers) {
                if (const std::optional<std::size_t> named = follow(i, header, call)) {
                    visit(*named, is_visited, call);
                }
            }
        }
    }

    /// The root comes first.
    [[nodiscard]] const std::deque<source_file>& files() const noexcept { return files_; }
    [[nodiscard]] const std::vector<file_location>& folders() const noexcept { return folders_; }
    [[nodiscard]] const findings& found() const noexcept { return found_; }

    /// The headers of plain includes that lead to no file.
    [[nodiscard]] std::vector<std::string_view> missing() const {
        std::vector<std::string_view> headers;
        for (const source_file& file : files_) {
            for (const std::string& header : file.surveyed.headers) {
                if (!file.includes.contains(header)) {
                    headers.emplace_back(header);
                }
            }
        }
        return headers;
    }

    /// The first file for `header` in `folders`.
    static std::optional<file_location> find_in(const std::vector<file_location>& folders,
                                                std::string_view header) {
        for (const file_location& folder : folders) {
            if (file_location file = folder / header; file.is_file()) {
                return file;
            }
        }
        return std::nullopt;
    }

    /// Whether a search of `others` would give another file for `header` than the `edge` has.
    [[nodiscard]] bool is_shadowed(std::string_view header, const include_edge& edge,
                                   const std::vector<file_location>& others) const {
        const std::optional<file_location> file =
            edge.is_beside ? std::nullopt : find_in(others, header);
        return file && file->identity() != files_[edge.file].at.identity();
    }

private:
    include_graph() = default;

    /// Depth first, which is the order in which a compiler meets the files.
    void visit(std::size_t first, std::vector<bool>& is_visited, const char* call) {
        std::vector<std::pair<std::size_t, std::size_t>> open; // A file, and its next include.
        const auto enter = [&](std::size_t file) {
            is_visited.resize(files_.size());
            if (!is_visited[file]) {
                is_visited[file] = true;
                open.emplace_back(file, 0);
            }
        };
        for (enter(first); !open.empty();) {
            const auto [file, next] = open.back();
            ++open.back().second;
            if (const auto& headers = files_[file].surveyed.headers; next == headers.size()) {
                open.pop_back();
            } else if (const auto included = follow(file, headers[next], call)) {
                enter(*included);
            }
        }
    }

    std::optional<std::size_t> follow(std::size_t from, const std::string& header,
                                      const char* call) {
        source_file& includer = files_[from];
        if (const auto known = includer.includes.find(header); known != includer.includes.end()) {
            return known->second.file;
        }
        const bool is_absolute = to_path(header.substr(1, header.size() - 2)).has_root_path();
        std::optional<file_location> file;
        if (is_absolute || (header[0] == '"' && !includer.identity.empty())) {
            file = find_in({includer.at.folder()}, header);
        }
        const bool is_beside = file.has_value();
        if (!is_beside) {
            file = find_in(folders_, header);
        }
        if (!file) {
            return std::nullopt;
        }
        return (includer.includes[header] = {load(*file, call), is_beside}).file;
    }

    /// A file that is linked into two folders counts twice, as it has other files beside it.
    std::size_t load(const file_location& at, const char* call) {
        const std::string place =
            concat({at.folder().identity(), "/", to_text(at.path.filename())});
        const auto [known, is_new] = by_place_.emplace(place, files_.size());
        if (!is_new) {
            return known->second;
        }
        source_file& file = files_.emplace_back(source_file{at, at.identity()});
        file.problem = at.read(file.text);
        file.is_altered = needs_cleaning(file.text);
        const bool was_utf8 = is_utf8(file.text);
        if (file.problem.empty()) {
            file.problem = decode(file.text);
        }
        if (!file.problem.empty()) {
            file.text.clear();
        }
        bytes_ += file.text.size();
        if (bytes_ > largest_source) {
            fail(CL_INVALID_VALUE, call,
                 {"with \"", at.name, "\", the source is larger than ", largest_source >> 20U,
                  " MiB"});
        }
        file.analyse(was_utf8, call);
        found_.add(file.surveyed.found);
        if (at.has_hard_links()) {
            merge_hard_links(file);
        }
        return known->second;
    }

    /// To `#pragma once`, two hard links are one file.
    void merge_hard_links(source_file& file) {
        const std::string contents = hex_word(digest(file.text));
        const auto [twin, is_first] = by_contents_.emplace(contents, files_.size() - 1);
        std::error_code failure;
        if (!is_first && fs::equivalent(files_[twin->second].at.path, file.at.path, failure)) {
            file.identity = files_[twin->second].identity;
        }
    }

    std::deque<source_file> files_;
    std::vector<file_location> folders_;
    std::map<std::string, std::size_t> by_place_;
    std::map<std::string, std::size_t> by_contents_;
    findings found_;
    std::size_t bytes_ = 0;
};

} // namespace clpp::detail
