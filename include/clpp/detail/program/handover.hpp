// Gives a driver the files of a source, to preprocess them itself.
//
// Those are the real files where that gives what was loaded. Otherwise (they are embedded, in
// UTF-16, or changed since) it gets copies in a temporary folder, which lasts for the build.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/detail/files/private_files.hpp>
#include <clpp/detail/source/assembly.hpp>
#include <clpp/detail/source/include_graph.hpp>
#include <clpp/error.hpp>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace clpp::detail {

inline std::string replace_all(std::string_view text, std::string_view old, std::string_view with) {
    std::string replaced;
    for (std::size_t at = 0; (at = text.find(old)) != std::string_view::npos;
         text.remove_prefix(at + old.size())) {
        append(replaced, {text.substr(0, at), with});
    }
    return replaced.append(text);
}

class handover {
public:
    /// `searched_first` are the folders that the driver puts before those of the options.
    handover(std::vector<std::shared_ptr<const include_graph>> parts,
             std::vector<file_location> searched_first, const char* call)
        : parts_{std::move(parts)}, search_{std::move(searched_first)}, call_{call} {
        const std::size_t drivers_own = search_.size();
        for (const auto& part : parts_) {
            search_.insert(search_.end(), part->folders().begin(), part->folders().end());
        }
        if (!std::all_of(parts_.begin(), parts_.end(), [&](auto& p) { return is_usable(*p); })) {
            copy_everything();
        }
        for (std::size_t i = drivers_own; i < search_.size(); ++i) {
            add_folder(search_[i]);
        }
        for (const auto& part : parts_) {
            add_root(*part);
        }
    }

    [[nodiscard]] const std::string& text() const noexcept { return text_; }
    /// For `-I`. Their names need no quotes.
    [[nodiscard]] const std::vector<std::string>& folders() const noexcept { return folders_; }

    /// A log or a message, with the user's paths in place of the temporary ones.
    [[nodiscard]] std::string in_users_terms(std::string message) const {
        for (const auto& [ours, theirs] : aliases_) {
            message = replace_all(message, ours, theirs);
        }
        return message;
    }

private:
    /// The copies from the disk or from one table.
    struct tree {
        std::ptrdiff_t depth = 0; ///< The most ".." in one of their paths.
        fs::path root;
        bool has_whole_table = false;
    };

    /// Whether the driver will read in the real files what the graph has.
    [[nodiscard]] bool is_usable(const include_graph& graph) const {
        return std::all_of(
            graph.files().begin(), graph.files().end(), [&](const source_file& file) {
                const auto is_shadowed = [&](const auto& include) {
                    return graph.is_shadowed(include.first, include.second, search_);
                };
                return std::none_of(file.includes.begin(), file.includes.end(), is_shadowed) &&
                       (file.identity.empty() || !file.problem.empty() || is_still_on_disk(file));
            });
    }

    static bool is_still_on_disk(const source_file& file) {
        std::string bytes;
        return !file.at.table && !file.is_altered && file.at.is_file() &&
               file.at.read(bytes).empty() && clean_text(bytes) == file.text;
    }

    /// The file's text, with a full path for each header that the driver would find elsewhere:
    /// joined sources each have their own folders, but a build has one list.
    [[nodiscard]] std::string pinned_text(const include_graph& graph,
                                          const source_file& file) const {
        return with_full_paths(file, [&](std::string_view header, const include_edge& edge) {
            return graph.is_shadowed(header, edge, search_) ? path_of(graph.files()[edge.file].at)
                                                            : fs::path{};
        });
    }

    void add_root(const include_graph& graph) {
        const source_file& root = graph.files().front();
        if (const std::string directive = include_of_root(graph, path_of(root.at));
            !directive.empty()) {
            text_ += directive;
            return;
        }
        // As the program's text, the root has left its folder, and has the current one beside it.
        const file_location here = file_location::on_disk(".");
        text_ += first_line_of(root);
        text_ += with_full_paths(root, [&](std::string_view header, const include_edge& edge) {
            const bool is_astray = edge.is_beside || graph.is_shadowed(header, edge, search_) ||
                                   graph.is_shadowed(header, edge, {here});
            return is_astray ? path_of(graph.files()[edge.file].at) : fs::path{};
        });
        if (root_must_be_a_file(graph) ||
            quotable(to_text(root.at.path)) != to_text(root.at.path)) {
            add_folder(root.at.folder());
        }
    }

    /// A folder with an awkward name gets a link: see quirk::include_folder_takes_no_quotes.
    void add_folder(const file_location& folder) {
        std::string path = to_text(path_of(folder));
        if (!listed_.insert(path).second) {
            return;
        }
        if (path.find_first_of(" \t\r\n\"'\\$`") != std::string::npos) {
            std::error_code failure;
            const fs::path link = scratch() / concat({"folder", folders_.size()});
            fs::create_directory_symlink(to_path(path), link, failure);
            if (!failure) { // Windows allows links to few users. Its drivers get quotes.
                aliases_.insert(aliases_.begin(), {to_text(link) + "/", path + "/"});
                path = to_text(link);
            }
        }
        folders_.push_back(std::move(path));
    }

    /// Where the driver finds a file or a folder.
    [[nodiscard]] fs::path path_of(const file_location& at) const {
        const auto found = trees_.find(at.table.get());
        return found == trees_.end() ? at.path : found->second.root / at.path.relative_path();
    }

    void copy_everything() {
        plan_trees();
        for (const auto& part : parts_) {
            for (const source_file& file : part->files()) {
                if (!file.identity.empty() && file.problem.empty()) {
                    const std::string text = pinned_text(*part, file);
                    copy(file.at, text, text == file.text && is_still_on_disk(file));
                }
            }
        }
        // Then what only a macro can name.
        std::map<std::string, std::string> real_folders;
        const auto add = [&](const file_location& folder) {
            if (std::error_code ignored; !folder.table && fs::is_directory(folder.path, ignored)) {
                fs::create_directories(path_of(folder), ignored);
                real_folders.emplace(to_text(path_of(folder)), to_text(folder.path));
            }
        };
        for (const auto& part : parts_) {
            copy_rest_of_table(*part);
            std::for_each(part->folders().begin(), part->folders().end(), add);
            for (const source_file& file : part->files()) {
                add(file.at.folder());
            }
        }
        // Links to real files come last, so that nothing is ever written through one.
        for (const auto& [copy, real] : real_folders) {
            std::error_code ignored; // Most often, the name has a copy already.
            for (const fs::directory_entry& entry :
                 fs::directory_iterator{to_path(real), ignored}) {
                fs::create_symlink(entry.path(), to_path(copy) / entry.path().filename(), ignored);
            }
        }
    }

    /// Chooses a folder for the disk and for each table, deep enough that no ".." leads out of it.
    void plan_trees() {
        const auto deepen = [&](const file_table* table, const fs::path& path) {
            std::ptrdiff_t& depth = trees_[table].depth;
            depth = (std::max)(depth, std::count(path.begin(), path.end(), ".."));
        };
        for (const auto& part : parts_) {
            for (const source_file& file : part->files()) {
                deepen(file.at.table.get(), file.at.path);
            }
            for (const file_location& folder : part->folders()) {
                deepen(folder.table.get(), folder.path);
            }
            if (const file_table* const table = part->files().front().at.table.get()) {
                for (const auto& [path, bytes] : table->files) {
                    deepen(table, to_path(path));
                }
                for (const auto& [path, target] : table->links) {
                    deepen(table, to_path(path));
                    deepen(table, to_path(target));
                }
            }
        }
        std::size_t number = 0;
        for (auto& [table, planned] : trees_) {
            planned.root = scratch() / concat({"tree", number++});
            for (std::ptrdiff_t level = 0; level < planned.depth; ++level) {
                planned.root /= "_";
            }
            aliases_.emplace_back(to_text(planned.root) + "/", table != nullptr ? "" : "/");
        }
    }

    /// `#pragma once` goes by the file, so a link to it or to its first copy is better than a copy.
    void copy(const file_location& at, std::string_view text, bool is_on_disk = false) {
        const fs::path path =
            at.table ? path_of(file_location::in(at.table, at.table->real_path(at.path)))
                     : path_of(at);
        std::error_code failure;
        fs::create_directories(path.parent_path(), failure);
        if (fs::exists(path, failure)) {
            return;
        }
        const auto [first, is_first] = copies_.emplace(at.identity(), to_text(path));
        if (is_on_disk) {
            fs::create_symlink(at.path, path, failure);
        } else if (!is_first) {
            fs::create_hard_link(to_path(first->second), path, failure);
        }
        if (fs::exists(path, failure)) {
            return;
        }
        if (const std::string problem = write_private_file(path, text); !problem.empty()) {
            fail_to_write(path, problem);
        }
    }

    void copy_rest_of_table(const include_graph& graph) {
        const std::shared_ptr<const file_table>& table = graph.files().front().at.table;
        if (!table || std::exchange(trees_[table.get()].has_whole_table, true)) {
            return;
        }
        for (const auto& [path, bytes] : table->files) {
            std::string text = bytes;
            static_cast<void>(decode(text)); // What is no text stays, for the driver to refuse.
            copy(file_location::in(table, path), text);
        }
        std::error_code ignored; // The driver will name a file that it cannot find.
        for (const auto& [path, target] : table->links) {
            const fs::path link = path_of(file_location::in(table, path));
            fs::create_directories(link.parent_path(), ignored);
            fs::create_symlink(path_of(file_location::in(table, target)), link, ignored);
        }
        for (const source_file& file : graph.files()) { // As for "empty/../a.h".
            fs::create_directories(path_of(file.at).parent_path(), ignored);
        }
    }

    const fs::path& scratch() {
        if (scratch_.path.empty()) {
            std::error_code failure;
            fs::path path = anchored(fs::temp_directory_path(failure)) / ("clpp-" + unique_name());
            failure = failure ? failure : make_private_folder(path);
            if (failure) {
                fail_to_write("the folder for temporary files", failure.message());
            }
            scratch_.path = std::move(path); // A copy could throw, and leave the folder behind.
        }
        return scratch_.path;
    }

    [[noreturn]] void fail_to_write(const fs::path& path, const std::string& problem) const {
        fail(CL_OUT_OF_RESOURCES, call_,
             {"the driver needs copies of the included files, but clpp cannot write to ",
              to_text(path), ": ", problem});
    }

    std::vector<std::shared_ptr<const include_graph>> parts_;
    std::vector<file_location> search_; ///< All that the driver will search, in its order.
    const char* call_;
    std::string text_;
    std::vector<std::string> folders_;
    std::set<std::string> listed_;
    std::vector<std::pair<std::string, std::string>> aliases_;
    temporary_folder scratch_;
    std::map<const file_table*, tree> trees_;   ///< Empty if the real files serve.
    std::map<std::string, std::string> copies_; ///< By identity.
};

} // namespace clpp::detail
