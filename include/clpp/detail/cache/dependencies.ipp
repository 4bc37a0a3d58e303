// The state of the folders that `build_options::depends_on` names, for a key.
#pragma once

#include <clpp/detail/cache/cache_entry.ipp>
#include <clpp/detail/source/encoding.ipp>
#include <clpp/detail/source/file_location.ipp>
#include <clpp/detail/source/outline.ipp>
#include <clpp/error.hpp>

namespace clpp::detail {

/// Lists the path, size and digest of each file under some folders.
class dependency_list {
public:
    /// `cache` is left out, as every build changes it.
    dependency_list(const std::vector<std::string>& folders, const fs::path& cache) {
        std::error_code absent;
        seen_.insert(to_text(fs::weakly_canonical(cache, absent)));
        std::vector<std::string> open;
        open.reserve(folders.size());
        for (const std::string& folder : folders) {
            open.push_back(to_text(absolute_path(to_path(folder))));
        }
        try {
            while (!open.empty() && obstacle_.empty()) {
                const fs::path next = to_path(open.back());
                open.pop_back();
                visit(next, open);
            }
            // Drivers search the current folder, so it can choose among these files.
            const std::string here = to_text(fs::current_path());
            put_text(text_, seen_.contains(here) ? here : "");
        } catch (const fs::filesystem_error& failure) {
            obstacle_ = concat(
                {"cannot read \"", to_text(failure.path1()), "\": ", failure.code().message()});
        }
    }

    [[nodiscard]] const std::string& text() const noexcept { return text_; }
    /// Why the list does not pin a build, or nothing.
    [[nodiscard]] const std::string& obstacle() const noexcept { return obstacle_; }

private:
    static constexpr std::size_t most_entries = 100'000;
    static constexpr std::size_t most_bytes = std::size_t{1} << 30U;

    void visit(const fs::path& path, std::vector<std::string>& open) {
        const fs::path real = fs::canonical(path);
        const bool is_new = seen_.insert(to_text(real)).second;
        if (real != path || !fs::is_directory(real)) {
            put_text(text_, to_text(path));
            put_text(text_, real == path ? "" : to_text(real));
        }
        if (is_new && fs::is_directory(real)) {
            std::set<std::string> entries; // Sorted, so that the key is the same on every run.
            for (const fs::directory_entry& entry : fs::directory_iterator{real}) {
                if (std::error_code broken_link; entry.exists(broken_link)) {
                    entries.insert(to_text(entry.path()));
                }
            }
            open.insert(open.end(), entries.begin(), entries.end());
        } else if (is_new && fs::is_regular_file(real)) {
            add_file(real);
        }
        if (seen_.size() > most_entries || bytes_ > most_bytes) {
            obstacle_ = concat({"the folders that it depends on have more than ", most_entries,
                                " files or ", most_bytes >> 30U, " GiB"});
        }
    }

    void add_file(const fs::path& file) {
        std::string bytes;
        if (const std::string problem = read_file(file, largest_source, bytes); !problem.empty()) {
            obstacle_ = concat({"cannot read \"", to_text(file), "\": ", problem});
        }
        bytes_ += bytes.size();
        put_number(text_, bytes.size());
        put_number(text_, digest(bytes));
        const auto has = [&](const char* word) { return bytes.find(word) != std::string::npos; };
        if ((has("__TIME") || has("__DATE")) && decode(bytes).empty()) {
            if (const std::string clock = outline{bytes}.words.any_of(clock_words);
                !clock.empty()) {
                obstacle_ = concat({clock, " in \"", to_text(file), "\" changes with each build"});
            }
        }
    }

    std::string text_;
    std::string obstacle_;
    std::set<std::string> seen_;
    std::size_t bytes_ = 0;
};

} // namespace clpp::detail
