// A text and all the files that it may include, as they were when they were read.
#pragma once

#include <clpp/detail/source/encoding.ipp>
#include <clpp/detail/source/file_location.ipp>
#include <clpp/detail/source/outline.ipp>
#include <clpp/detail/source/text_checks.ipp>

namespace clpp::detail {

/// The file that a header's name leads to.
struct include_edge {
    std::size_t file = 0;   ///< Its index in the graph.
    bool is_beside = false; ///< It was found beside the including file, not in a search folder.
};

struct source_file {
    file_location at{};
    std::string identity{};     ///< Empty for a text from memory.
    std::string place{};        ///< Unlike the identity, it differs for a link in another folder.
    std::string text{};         ///< After `decode`.
    std::string problem{};      ///< Why the file could not be read or decoded, or nothing.
    bool was_converted = false; ///< Whether a compiler would misread the file as it is on disk.
    outline contents{};
    std::map<std::string, include_edge> includes{}; ///< By the name with its quotes or brackets.
};

/// The first of `folders` that has `header`, or NULL.
inline const file_location* find_folder(const std::vector<file_location>& folders,
                                        std::string_view header) {
    for (const file_location& folder : folders) {
        if ((folder / header).is_file()) {
            return &folder;
        }
    }
    return nullptr;
}

/// Finds files as C compilers do: a name in quotes beside the including file, and then any name in
/// the search folders. It follows the includes of every branch, and reads each file once.
class include_graph {
public:
    std::vector<source_file> files; ///< The main file comes first.
    std::vector<file_location> folders;

    include_graph(const std::string& name, std::string_view text, const char* call) : call_{call} {
        add({.at{nullptr, name, {}}, .text = normalize_lines(text)});
    }

    include_graph(const file_location& root, const std::vector<file_location>& search_folders,
                  const char* call)
        : call_{call} {
        if (const std::size_t first = load(root); !files[first].problem.empty()) {
            fail(CL_INVALID_VALUE, call, {"cannot read \"", root.name, "\": ", files[0].problem});
        }
        search(search_folders);
    }

    /// Appends `more` to the search folders, and looks again for the files that are missing.
    void search(const std::vector<file_location>& more) {
        folders.insert(folders.end(), more.begin(), more.end());
        std::vector<bool> is_visited;
        visit(0, is_visited);
        // After `#define H "a.h"`, an `#include H` may read a.h, so a.h is a part of the source.
        const bool has_macro_includes = computes_includes();
        for (std::size_t i = 0; has_macro_includes && i < files.size(); ++i) {
            for (std::size_t next = 0; next < files[i].contents.directives.size(); ++next) {
                if (const include_edge* const edge = follow(i, next, "define")) {
                    visit(edge->file, is_visited);
                }
            }
        }
    }

    [[nodiscard]] bool computes_includes() const noexcept {
        bool any = false;
        for (const source_file& file : files) {
            any = any || file.contents.computes_includes;
        }
        return any;
    }

    /// The headers of the plain includes that lead to no file.
    [[nodiscard]] std::vector<std::string> missing() const {
        std::vector<std::string> headers;
        for (const source_file& file : files) {
            for (const logical_line& line : file.contents.directives) {
                if (line.is("include") && !file.includes.contains(line.header())) {
                    headers.push_back(line.header());
                }
            }
        }
        return headers;
    }

    /// Whether a compiler that searched `others` would find another file than `edge` leads to.
    [[nodiscard]] bool is_shadowed(std::string_view header, const include_edge& edge,
                                   const std::vector<file_location>& others) const {
        const file_location* const folder = edge.is_beside ? nullptr : find_folder(others, header);
        return folder != nullptr && (*folder / header).identity() != files[edge.file].identity;
    }

private:
    /// Goes depth first, which is the order in which a compiler meets the files.
    void visit(std::size_t first, std::vector<bool>& is_visited) {
        std::vector<std::pair<std::size_t, std::size_t>> stack{{first, 0}}; // File and directive.
        while (!stack.empty()) {
            const auto [file, next] = stack.back();
            is_visited.resize(files.size());
            if (next == files[file].contents.directives.size() || (next == 0 && is_visited[file])) {
                stack.pop_back();
                continue;
            }
            is_visited[file] = true;
            ++stack.back().second;
            if (const include_edge* const edge = follow(file, next, "include")) {
                stack.emplace_back(edge->file, 0);
            }
        }
    }

    /// Finds the file that a directive of the given `kind` names. Returns NULL if there is none.
    const include_edge* follow(std::size_t from, std::size_t directive, std::string_view kind) {
        const logical_line& line = files[from].contents.directives[directive];
        const std::string header = line.is(kind) ? line.header() : "";
        if (!header.empty() && !files[from].includes.contains(header)) {
            const file_location beside = files[from].at.folder();
            const bool is_absolute = to_path(header.substr(1)).has_root_path();
            const bool is_beside =
                (is_absolute || (header[0] == '"' && !files[from].identity.empty())) &&
                (beside / header).is_file();
            if (const auto* const folder = is_beside ? &beside : find_folder(folders, header)) {
                const std::size_t found = load(*folder / header);
                files[from].includes[header] = {found, is_beside};
            }
        }
        const auto edge = files[from].includes.find(header);
        return edge != files[from].includes.end() ? &edge->second : nullptr;
    }

    /// A file that is linked into two folders is loaded twice, because its own includes may differ.
    std::size_t load(const file_location& at) {
        const std::string place =
            concat({at.folder().identity(), "/", to_text(at.path.filename())});
        if (const auto known = by_place_.find(place); known != by_place_.end()) {
            return known->second;
        }
        source_file file{at, at.identity(), place};
        file.problem = at.read(file.text);
        file.was_converted = needs_conversion(file.text);
        file.problem = file.problem.empty() ? decode(file.text) : file.problem;
        file.text.resize(file.problem.empty() ? file.text.size() : 0);
        bytes_ += file.text.size();
        if (bytes_ > largest_source) {
            fail(CL_INVALID_VALUE, call_,
                 {"with \"", at.name, "\", the source is larger than ", largest_source >> 20U,
                  " MiB"});
        }
        add(std::move(file));
        return by_place_[place] = files.size() - 1;
    }

    void add(source_file file) {
        require_no_swallowed_line(file.text, file.at.name, call_);
        file.contents = outline{file.text};
        files.push_back(std::move(file));
    }

    const char* call_;
    std::map<std::string, std::size_t> by_place_;
    std::size_t bytes_ = 0;
};

} // namespace clpp::detail
