// From include graphs to the contents of a source.
#pragma once

#include <clpp/detail/source/expander.hpp>
#include <clpp/detail/source/include_graph.hpp>
#include <clpp/detail/source/source_state.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

/// The text of `file`, with a full path in place of each header for which `path_for` gives one.
template <std::invocable<std::string_view, const include_edge&> PathFor>
std::string with_full_paths(const source_file& file, const PathFor& path_for) {
    std::string text;
    std::size_t copied = 0;
    scanner lines{file.text};
    for (directive line; lines.next(line);) {
        std::string_view value = line.operand;
        const std::string_view macro = line.name == "define" ? take_name(value) : "";
        const std::string_view header = macro.empty() ? line.header() : leading_header(value);
        const auto found = file.includes.find(header);
        if (found == file.includes.end()) {
            continue;
        }
        // What a macro's name in quotes means depends on the file that uses the macro.
        const bool may_differ = !macro.empty() && header[0] == '"' &&
                                (found->second.is_beside || !file.surveyed.found.computed_include);
        const std::string path = may_differ ? "" : to_text(path_for(header, found->second));
        if (!path.empty() && quotable(path) == path) {
            text.append(file.text, copied, line.begin - copied);
            append(text, {"#", line.name, " ", macro, macro.empty() ? "\"" : " \"", path, "\""});
            for (copied = line.begin; copied < line.end; ++copied) {
                text.append(file.text[copied] == '\n' ? 1 : 0, '\n');
            }
        }
    }
    return text.append(file.text, copied);
}

/// Whether the root must be read as a file, and not as the program's text: it may look beside
/// itself in a way that only a compiler can follow, or it asks to be read once.
inline bool root_must_be_a_file(const include_graph& graph) noexcept {
    const source_file& root = graph.files().front();
    const findings& own = root.surveyed.found;
    return !root.identity.empty() &&
           (own.computed_include || !own.unsure.empty() || own.once_directive || own.word_once ||
            graph.found().file_test_macro);
}

/// An `#include` of the root, which is at `path`, if it must be a file. That makes it one level
/// deep, so for a source that asks for its level the result is empty, as for all others.
inline std::string include_of_root(const include_graph& graph, const fs::path& path) {
    const std::string spelled = to_text(path);
    return root_must_be_a_file(graph) && !graph.found().include_level &&
                   quotable(spelled) == spelled
               ? concat({"#include \"", spelled, "\"\n"})
               : "";
}

inline std::string first_line_of(const source_file& root) {
    return concat({"#line 1 \"", quotable(root.at.name), "\"\n"});
}

/// A text that leaves the includes to the driver.
inline std::string unexpanded_text(const include_graph& graph) {
    const source_file& root = graph.files().front();
    if (root.at.table) {
        return first_line_of(root) + root.text;
    }
    const auto path_for = [&](std::string_view /*header*/, const include_edge& edge) {
        return edge.is_beside ? graph.files()[edge.file].at.path : fs::path{};
    };
    const std::string directive = include_of_root(graph, root.at.path);
    return directive.empty() ? first_line_of(root) + with_full_paths(root, path_for) : directive;
}

inline source_state assemble(include_graph&& taken, const char* call) {
    const auto graph = std::make_shared<const include_graph>(std::move(taken));
    const source_file& root = graph->files().front();
    expansion expanded = expander{*graph, call}.run();
    source_state made{
        root.at.name, std::move(expanded.text), {}, {graph}, std::move(expanded.doubt)};
    if (!made.doubt.empty()) {
        made.text = unexpanded_text(*graph);
    }
    for (const source_file& file : graph->files()) {
        if (!file.identity.empty()) {
            made.files.push_back(file.at.name);
        }
    }
    return made;
}

/// Puts sources one after another, under the name of the first.
class joiner {
public:
    void add(const source_state& part) {
        if (whole_.parts.empty()) {
            whole_.name = part.name;
        }
        if (whole_.doubt.empty()) {
            whole_.doubt = part.doubt;
        }
        whole_.text += part.text;
        whole_.parts.insert(whole_.parts.end(), part.parts.begin(), part.parts.end());
        for (const std::string& file : part.files) {
            if (listed_.insert(file).second) {
                whole_.files.push_back(file);
            }
        }
    }

    source_state finish() && { return std::move(whole_); }

private:
    source_state whole_;
    std::set<std::string> listed_;
};

} // namespace clpp::detail
