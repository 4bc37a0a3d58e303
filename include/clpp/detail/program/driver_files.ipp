// Gives a driver the files of a source that cannot be pasted, so that it preprocesses them itself.
//
// The driver gets the user's own files if those still have what was loaded. If any file is
// embedded, converted or changed, it gets copies in a temporary folder, which lasts for the build.
#pragma once

#include <clpp/detail/files/private_files.ipp>
#include <clpp/detail/source/source_state.ipp>

namespace clpp::detail {

class driver_files {
public:
    /// `searched_first` are the folders that the driver searches before those of `-I`.
    driver_files(const source_parts& parts, std::vector<file_location> searched_first,
                 const char* call)
        : parts_{parts}, search_{std::move(searched_first)}, call_{call} {
        for (const auto& part : parts) {
            search_.insert(search_.end(), part->folders.begin(), part->folders.end());
        }
        if (needs_copies()) {
            write_copies();
        }
        for (const auto& part : parts) {
            for (const file_location& folder : part->folders) {
                add_folder(folder);
            }
        }
        for (const auto& part : parts) {
            add_main_file(*part);
        }
    }

    [[nodiscard]] const std::string& text() const noexcept { return text_; }
    /// The folders for `-I`.
    [[nodiscard]] const std::vector<std::string>& folders() const noexcept { return folders_; }

    /// A log or a message, with the user's paths in place of the temporary ones.
    [[nodiscard]] std::string with_users_paths(std::string message) const {
        for (const auto& [temporary, users] : aliases_) {
            for (std::size_t at = 0; (at = message.find(temporary, at)) != message.npos;
                 at += users.size()) {
                message.replace(at, temporary.size(), users);
            }
        }
        return message;
    }

private:
    static constexpr int most_parent_steps = 32;

    static bool is_as_on_disk(const source_file& file) {
        std::string bytes;
        return !file.at.table && !file.was_converted && file.at.is_file() &&
               file.at.read(bytes).empty() && normalize_lines(bytes) == file.text;
    }

    static bool is_loaded(const source_file& file) noexcept {
        return !file.identity.empty() && file.problem.empty();
    }

    /// The file's text, with a full path for each header that the driver would find elsewhere.
    /// That happens because each joined source has its own folders, but a build has only one list.
    [[nodiscard]] std::string text_for_driver(const include_graph& graph,
                                              const source_file& file) const {
        return with_full_paths(file, [&](const std::string& header, const include_edge& edge) {
            const bool is_misled =
                graph.is_shadowed(header, edge, search_) || header.find('\\') != header.npos;
            return is_misled ? path_of(graph.files[edge.file].at) : fs::path{};
        });
    }

    [[nodiscard]] bool needs_copies() const {
        for (const auto& part : parts_) {
            for (const source_file& file : part->files) {
                if (is_loaded(file) &&
                    (!is_as_on_disk(file) || text_for_driver(*part, file) != file.text)) {
                    return true;
                }
            }
        }
        return false;
    }

    void add_main_file(const include_graph& graph) {
        const source_file& root = graph.files.front();
        // As a program's text, the file has the current folder beside it in place of its own.
        const std::vector current{file_location::on_disk(".")};
        const auto choose = [&](const std::string& header, const include_edge& edge) {
            const bool is_misled = edge.is_beside || graph.is_shadowed(header, edge, search_) ||
                                   graph.is_shadowed(header, edge, current);
            return is_misled ? path_of(graph.files[edge.file].at) : fs::path{};
        };
        const std::string text = unpasted_text(graph, path_of(root.at), choose);
        if (const std::string path = to_text(root.at.path);
            !text.starts_with("#include") && (must_stay_a_file(graph) || quotable(path) != path)) {
            add_folder(root.at.folder());
        }
        text_ += text;
    }

    /// PoCL 3.1 cannot search a folder whose name needs quotes, so such a folder gets a link with a
    /// plain name (quirk::include_folder_takes_no_quotes).
    void add_folder(const file_location& folder) {
        std::string path = to_text(path_of(folder));
        if (!listed_.insert(path).second) {
            return;
        }
        if (path.find_first_of(" \t\r\n\"'\\$`") != path.npos) {
            std::error_code failure;
            const fs::path link = temporary() / concat({"folder", folders_.size(), "_"});
            fs::create_directory_symlink(to_path(path), link, failure);
            if (!failure) { // Windows lets few users make links. Its drivers get quotes.
                aliases_[to_text(link) + "/"] = with_users_paths(path + "/");
                path = to_text(link);
            }
        }
        folders_.push_back(std::move(path));
    }

    /// Where the driver finds a file or a folder.
    [[nodiscard]] fs::path path_of(const file_location& at) const {
        const auto root = roots_.find(at.table.get());
        return root == roots_.end() ? at.path : root->second / at.path.relative_path();
    }

    void write_copies() {
        add_root(nullptr);
        for (const auto& part : parts_) {
            add_root(part->files.front().at.table.get());
        }
        std::map<std::string, std::string> links; // The target for each path.
        for (const auto& part : parts_) {
            for (const source_file& file : part->files) {
                if (is_loaded(file)) {
                    copy(file.at, text_for_driver(*part, file), links);
                }
            }
        }
        // A neighbour may be a second path to a copied file, so all copies must be known by now.
        for (const auto& part : parts_) {
            for (const source_file& file : part->files) {
                if (is_loaded(file)) {
                    link_neighbours(file.at.folder(), links);
                }
            }
            for (const file_location& folder : part->folders) {
                link_neighbours(folder, links);
            }
            copy_table(part->files.front().at.table, links);
        }
        // Links are made last, so that no copy is written through one into the user's folders.
        std::error_code ignored; // The driver reports a file that it cannot find.
        for (const auto& [path, target] : links) {
            fs::create_symlink(to_path(target), to_path(path), ignored);
        }
        for (const auto& part : parts_) { // A path such as "empty/../a.h" needs its folder.
            for (const source_file& file : part->files) {
                if (file.at.table) {
                    fs::create_directories(path_of(file.at).parent_path(), ignored);
                }
            }
        }
    }

    /// Chooses a folder for the copies from a table, or with NULL from the disk. The folder lies
    /// deep in the temporary one, to leave room for paths that start with "..".
    void add_root(const file_table* table) {
        if (!roots_.contains(table)) {
            std::string folders = concat({"files", roots_.size()});
            for (int level = 0; level < most_parent_steps; ++level) {
                folders += "/_";
            }
            const fs::path root = temporary() / folders;
            aliases_[to_text(root) + "/"] = table != nullptr ? "" : "/";
            roots_[table] = root;
        }
    }

    /// Makes the folder for a copy or a link at `at`, and returns its path.
    fs::path prepare(const file_location& at) {
        fs::path path = path_of(at);
        if (std::count(at.path.begin(), at.path.end(), "..") > most_parent_steps) {
            fail_to_write(path, "the path has too many \"..\"");
        }
        std::error_code ignored; // Writing the file reports the failure.
        fs::create_directories(path.parent_path(), ignored);
        return path;
    }

    /// A second path to one file becomes a link, because `#pragma once` goes by the file.
    void copy(const file_location& at, std::string_view text,
              std::map<std::string, std::string>& links) {
        const fs::path path =
            prepare(at.table ? file_location::in(at.table, at.table->real_path(at.path)) : at);
        if (std::error_code absent; fs::exists(path, absent)) {
            return;
        }
        std::string& first = copies_[at.table ? to_text(path) : at.identity()];
        if (!first.empty()) {
            links[to_text(path)] = first;
        } else if (const std::string problem = write_private_file(path, text); !problem.empty()) {
            fail_to_write(path, problem);
        } else {
            first = to_text(path);
        }
    }

    /// A macro may name any other file of a folder on disk, so each gets a link beside the copies.
    void link_neighbours(const file_location& folder, std::map<std::string, std::string>& links) {
        if (folder.table || !linked_.insert(to_text(folder.path)).second) {
            return;
        }
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator{folder.path, absent}) {
            const file_location file{nullptr, {}, entry.path()};
            const auto copied = copies_.find(file.identity());
            links.emplace(to_text(prepare(file)),
                          copied != copies_.end() ? copied->second : to_text(entry.path()));
        }
    }

    /// A macro may likewise name any file of a table.
    void copy_table(const std::shared_ptr<const file_table>& table,
                    std::map<std::string, std::string>& links) {
        if (!table) {
            return;
        }
        for (const auto& [path, bytes] : table->files) {
            std::string text = bytes;
            static_cast<void>(decode(text)); // The driver reports a file that is not text.
            copy(file_location::in(table, path), text, links);
        }
        for (const auto& [path, target] : table->links) {
            links[to_text(prepare(file_location::in(table, path)))] =
                to_text(path_of(file_location::in(table, target)));
        }
    }

    const fs::path& temporary() {
        if (temporary_.path.empty()) {
            std::error_code failure;
            fs::path path =
                absolute_path(fs::temp_directory_path(failure)) / ("clpp-" + unique_name());
            if (failure || (failure = make_private_folder(path))) { // NOLINT(*-assignment-in-if-*)
                fail_to_write("the folder for temporary files", failure.message());
            }
            temporary_.path = std::move(path); // A copy could throw, and leave the folder behind.
        }
        return temporary_.path;
    }

    [[noreturn]] void fail_to_write(const fs::path& path, const std::string& problem) const {
        fail(CL_OUT_OF_RESOURCES, call_,
             {"the driver needs copies of the included files, but clpp cannot write to ",
              to_text(path), ": ", problem});
    }

    const source_parts& parts_;
    std::vector<file_location> search_; ///< All folders that the driver searches, in its order.
    const char* call_;
    std::string text_;
    std::vector<std::string> folders_;
    std::set<std::string> listed_;                ///< The paths that `folders_` stands for.
    std::set<std::string> linked_;                ///< The folders that `link_neighbours` has done.
    std::map<std::string, std::string> aliases_;  ///< The user's folder for each temporary one.
    std::map<std::string, std::string> copies_;   ///< The path of the copy for each identity.
    std::map<const file_table*, fs::path> roots_; ///< Empty if the driver gets the user's files.
    temporary_folder temporary_;
};

} // namespace clpp::detail
