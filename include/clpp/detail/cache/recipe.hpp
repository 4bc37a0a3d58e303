// Whether a build can be cached, and by which text.
#pragma once

#include <clpp/detail/cache/cache_entry.hpp>
#include <clpp/detail/cache/cache_key.hpp>
#include <clpp/detail/cache/dependencies.hpp>
#include <clpp/detail/program/build_plan.hpp>
#include <clpp/detail/source/tripwires.hpp>
#include <clpp/error.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace clpp::detail {

struct cache_recipe {
    std::string obstacle{}; ///< Why the program cannot be cached, or nothing.
    std::string key_text{}; ///< What stands for the source in the key.
    std::string text{};     ///< A text that needs no file. Empty to build in the ordinary way.
};

/// Why a driver that searches the folders of `-I` itself might build something else than `plan`.
inline std::string difference_from_driver(const build_plan& plan, bool is_plain_text) {
    const file_location here = file_location::on_disk(".");
    for (const auto& part : plan.code().parts) {
        for (const source_file& file : part->files()) {
            const bool is_root = &file == &part->files().front();
            if (file.is_altered && (is_root ? is_plain_text : !part->folders().empty())) {
                return concat({"the encoding or the line ends of \"", file.at.name, "\""});
            }
            for (const auto& [header, edge] : file.includes) {
                if (part->is_shadowed(header, edge, {here})) {
                    return concat({"#include ", header, ", which the current folder has too"});
                }
            }
        }
    }
    return is_plain_text && plan.has_included_files() && plan.found().file_name ? "__FILE__" : "";
}

/// For a source whose every file clpp can see. An include that is left becomes a tripwire: if the
/// text still builds, it was in a branch not taken, such as the host's half of a shared header.
inline cache_recipe self_contained_recipe(const source_state& given, const build_plan& plan,
                                          const build_settings& settings, cl_device_id device) {
    const option_effects own{settings.text};
    const option_effects added{options_of_environment()};
    const bool is_plain_text = given.parts.empty();
    const bool has_folders = !settings.include_dirs.empty() || !own.folders.empty();
    std::string text =
        is_plain_text && !has_folders ? plan.code().parts[0]->files()[0].text : plan.code().text;
    const std::string uncut = text;

    std::string obstacle = plan.doubt();
    const auto or_else = [&](const std::string& other) {
        obstacle = obstacle.empty() ? other : obstacle;
    };
    or_else(own.reads_file);
    or_else(added.reads_file.empty() ? "" : added.reads_file + " in a variable of the driver's");
    or_else(added.found.unsure);
    or_else(!added.folders.empty() && has_folders ? "-I in a variable of the driver's" : "");
    if (plan.leaves_search() || (is_plain_text && settings.include_dirs.empty())) {
        or_else(difference_from_driver(plan, is_plain_text));
    }
    or_else(cut_off_includes(text, includes_to_cut::all));
    if (!obstacle.empty()) {
        return {concat({"cannot follow ", obstacle})};
    }
    if (is_plain_text && !plan.has_included_files() && text == uncut) {
        const bool is_as_given = !has_folders && given.text.find('\r') == std::string::npos &&
                                 !given.text.starts_with("\xEF\xBB\xBF");
        return {{}, is_as_given ? given.text : text, {}};
    }
    // Keys of format 1 start in this way if the options have folders.
    const char* const start = !is_plain_text && has_folders ? "#line 1 \"<source>\"\n" : "";
    const bool is_marked = !is_plain_text || has_folders;
    return {{}, start + text, (is_marked ? line_listing(plan.code(), device) : "") + text};
}

/// For a build whose user vouches that it reads no files but the source's and those in `folders`.
inline cache_recipe vouched_recipe(const source_state& given, const build_plan& plan,
                                   const build_settings& settings, const fs::path& cache) {
    const dependency_list listed{settings.dependencies, cache};
    std::string key(1, '\0'); // No text has a NUL, so this is the key of none.
    put_text(key, listed.text());
    put_text(key, given.text);
    for (const auto& part : plan.code().parts) {
        put_number(key, part->files().size());
        for (const source_file& file : part->files()) {
            put_text(key, file.identity);
            put_number(key, digest(file.text));
        }
        put_number(key, part->folders().size());
        for (const file_location& folder : part->folders()) {
            put_text(key, folder.identity());
        }
        if (const auto& table = part->files().front().at.table) {
            for (const auto& [path, bytes] : table->files) {
                put_text(key, path);
                put_number(key, digest(bytes));
            }
        }
    }
    return {listed.obstacle(), std::move(key), {}};
}

inline cache_recipe make_recipe(const std::shared_ptr<const source_state>& code,
                                const build_settings& settings, cl_device_id device,
                                const fs::path& cache) try {
    const build_plan plan{code, settings, other_search::none, "clpp::program_cache::build"};
    findings found = plan.found();
    found.read(options_of_environment());
    if (!found.clock.empty()) {
        return {concat({found.clock, " changes with each build"})};
    }
    return settings.dependencies.empty() ? self_contained_recipe(*code, plan, settings, device)
                                         : vouched_recipe(*code, plan, settings, cache);
} catch (const error& refusal) {
    return {refusal.what()}; // The driver has other limits, so it may yet build the program.
}

} // namespace clpp::detail
