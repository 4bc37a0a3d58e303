// From a source and the options of a build to the text that the driver is given.
#pragma once

#include <clpp/detail/program/build_log.hpp>
#include <clpp/detail/program/build_settings.hpp>
#include <clpp/detail/program/option_text.hpp>
#include <clpp/detail/quirks.hpp>
#include <clpp/detail/source/assembly.hpp>
#include <clpp/detail/source/source_state.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

/// What raw options mean to the preprocessor.
struct option_effects {
    std::vector<std::string> folders; ///< Those of `-I`.
    std::string reads_file;           ///< An option such as `-include`, or nothing.
    findings found;

    explicit option_effects(std::string_view options) {
        found.read(options);
        while (!options.empty()) {
            const std::string option = take_option(options);
            if (option.starts_with("-I")) {
                folders.push_back(option.size() > 2 ? option.substr(2) : take_option(options));
            }
            for (const char* start : {"-i", "--i", "@", "-Wp,", "-X", "-fmodule", "--config"}) {
                reads_file = option.starts_with(start) ? option : reads_file;
            }
        }
    }
};

/// Who else than clpp may look for the includes that a source is still missing.
enum class other_search {
    none,           ///< For the cache, which must see every file.
    driver,         ///< In the folders of `-I`, and in the current one.
    compile_headers ///< The driver, which has headers from memory that come before all of those.
};

/// A source, with the includes that the options of one build add.
class build_plan {
public:
    build_plan(std::shared_ptr<const source_state> given, const build_settings& settings,
               other_search others, const char* call)
        : code_{std::move(given)} {
        const option_effects effects{settings.text};
        auto parts = code_->parts;
        if (parts.empty()) {
            parts.push_back(std::make_shared<const include_graph>(
                include_graph{std::string{unnamed_source}, code_->text}));
        }
        found_ = effects.found;
        bool has_folders = !settings.include_dirs.empty();
        for (const auto& part : parts) {
            found_.add(part->found());
            has_folders |= !part->folders().empty();
        }
        // A header that the driver finds knows neither our folders, nor what is pasted already.
        leaves_search_ = !has_folders && !found_.once_directive && !found_.computed_include;
        std::vector<file_location> more;
        more.reserve(settings.include_dirs.size() + effects.folders.size());
        for (const std::string& folder : settings.include_dirs) {
            more.push_back(file_location::on_disk(folder));
        }
        if (others == other_search::none || (others == other_search::driver && !leaves_search_)) {
            for (const std::string& folder : effects.folders) {
                more.push_back(file_location::on_disk(folder));
            }
        }
        search(parts, more, others != other_search::compile_headers && !leaves_search_, call);
        judge(effects);
    }

    [[nodiscard]] const source_state& code() const noexcept { return *code_; }
    [[nodiscard]] const findings& found() const noexcept { return found_; }
    /// Why the driver must read the files itself, or nothing.
    [[nodiscard]] const std::string& doubt() const noexcept { return doubt_; }
    [[nodiscard]] bool has_included_files() const noexcept { return files_ > 1; }
    /// Whether an ordinary build leaves the folders of `-I` to the driver.
    [[nodiscard]] bool leaves_search() const noexcept { return leaves_search_; }

private:
    void search(const std::vector<std::shared_ptr<const include_graph>>& parts,
                const std::vector<file_location>& more, bool may_look_here, const char* call) {
        const file_location here = file_location::on_disk(".");
        const auto is_here = [&](std::string_view header) {
            return header[0] == '"' && (here / header).is_file();
        };
        const auto is_complete = [&](const auto& part) {
            return part->missing().empty() && !found_.computed_include;
        };
        if (!code_->parts.empty() && std::all_of(parts.begin(), parts.end(), is_complete)) {
            return;
        }
        joiner whole;
        for (const auto& part : parts) {
            include_graph graph = part->copy();
            if (!more.empty()) {
                graph.search(more, call);
            }
            // Most drivers take the current folder for the one beside a program's text.
            if (const auto missing = graph.missing();
                may_look_here && std::any_of(missing.begin(), missing.end(), is_here)) {
                graph.search({here}, call);
            }
            whole.add(assemble(std::move(graph), call));
        }
        code_ = share(std::move(whole).finish());
    }

    void judge(const option_effects& effects) {
        for (const auto& part : code_->parts) {
            found_.add(part->found());
            files_ += part->files().size();
        }
        doubt_ = code_->doubt.empty() ? found_.doubt(files_ > code_->parts.size()) : code_->doubt;
        if (doubt_.empty() && found_.once_directive) {
            doubt_ = effects.reads_file;
        }
    }

    std::shared_ptr<const source_state> code_;
    findings found_;
    std::string doubt_;
    std::size_t files_ = 0;
    bool leaves_search_ = false;
};

/// Comments to put before a text, so that its line N shows line N of the user's files: see
/// quirk::reports_quote_lines_of_the_text. Nothing for other drivers.
inline std::string line_listing(const source_state& code, cl_device_id device) {
    if (!has_quirk(device, quirk::reports_quote_lines_of_the_text)) {
        return {};
    }
    std::vector<std::string> lines;
    std::set<std::string> listed;
    const bool has_several = code.parts.size() > 1 || code.files.size() > 1;
    for (const auto& part : code.parts) {
        for (const source_file& file : part->files()) {
            if (!file.identity.empty() && !listed.insert(file.at.name).second) {
                continue;
            }
            const std::string label = has_several ? "[" + quotable(file.at.name) + "] " : "";
            std::size_t number = 0;
            for (std::string_view rest = file.text; !rest.empty(); ++number) {
                std::string_view line = take_until(rest, '\n');
                lines.resize((std::max)(lines.size(), number + 1));
                if (skip_blanks(line); !line.empty() && !line.starts_with('#')) {
                    append(lines[number], {" ", label, line});
                }
            }
        }
    }
    std::string listing;
    for (const std::string& line : lines) {
        // A backslash at its end would continue the comment.
        const bool may_splice = line.find_first_of("\\?") != std::string::npos;
        append(listing, {"//", line, may_splice ? " //\n" : "\n"});
    }
    return listing;
}

/// The text to try first: with tripwires for the includes that only a driver could work out.
inline std::string expanded_text(const source_state& code, cl_device_id device) {
    std::string text = code.text;
    const auto has_computed = [](const auto& part) { return part->found().computed_include; };
    if (code.doubt.empty() && std::any_of(code.parts.begin(), code.parts.end(), has_computed)) {
        cut_off_includes(text, includes_to_cut::computed);
    }
    return text.insert(0, line_listing(code, device));
}

} // namespace clpp::detail
