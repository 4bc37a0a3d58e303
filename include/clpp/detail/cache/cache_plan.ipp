// Decides whether a build can be cached, and which text stands for its source in the key.
#pragma once

#include <clpp/detail/cache/dependencies.ipp>
#include <clpp/detail/program/build_plan.ipp>

namespace clpp::detail {

struct cache_plan {
    std::string obstacle{}; ///< Why the program cannot be cached, or nothing.
    std::string key_text{}; ///< What stands for the source in the key.
    std::string text{};     ///< What to build, if there is a text that needs no file.
};

/// Without the cache, a driver preprocesses a program's plain text itself. Returns why the driver
/// might then see something other than the pasted text, or else nothing.
inline std::string difference_from_driver(const source_state& code, const include_graph& graph) {
    const std::vector current{file_location::on_disk(".")};
    for (const source_file& file : graph.files) {
        for (const auto& [header, edge] : file.includes) {
            if (graph.is_shadowed(header, edge, current)) {
                return concat({"#include ", header, ", which the current folder has too"});
            }
        }
    }
    return code.text.find("\r\r\n") != std::string::npos ? "the line ends of the text" : "";
}

/// An include in a conditional whose file was not found is usually the host's half of a shared
/// header. But the compiler may take that branch, and some drivers then find the file among the
/// system's headers (quirk::searches_system_headers). So this gives the state of those for the key.
inline std::string system_headers_of(const source_parts& parts) {
    std::string state;
    for (const auto& part : parts) {
        if (!part->missing().empty()) {
            include_graph graph = *part;
            graph.search(locate_all(nullptr, {"/usr/local/include", "/usr/include"}));
            for (std::size_t i = part->files.size(); i < graph.files.size(); ++i) {
                put_text(state, graph.files[i].identity);
                put_number(state, digest(graph.files[i].text));
            }
        }
    }
    return state;
}

/// The plan for a build whose files clpp can all see. The forms of the key are those of format 1.
inline cache_plan plan_by_text(const source_state& code, const build_plan& plan,
                               const build_settings& settings, cl_device_id device) {
    const bool is_plain_text = code.parts.empty();
    const pasted_source& pasted = plan.pasted;
    for (const std::string& obstacle : {pasted.obstacle, plan.reading_option, pasted.missing,
                                        is_plain_text && settings.include_dirs.empty()
                                            ? difference_from_driver(code, *plan.parts[0])
                                            : std::string{}}) {
        if (!obstacle.empty()) {
            return {"cannot follow " + obstacle};
        }
    }
    const bool has_folders =
        !settings.include_dirs.empty() || !option_files{settings.text}.folders.empty();
    const std::string system_headers = system_headers_of(plan.parts);
    if (is_plain_text && !pasted.has_included_files) {
        const bool is_normal =
            code.text.find('\r') == std::string::npos && !code.text.starts_with(utf8_mark);
        const std::string& normal = is_normal ? code.text : plan.parts[0]->files[0].text;
        return {{}, (has_folders ? pasted.text : normal) + system_headers, code.text};
    }
    const char* const start = !is_plain_text && has_folders ? "#line 1 \"<source>\"\n" : "";
    return {
        {}, start + pasted.text + system_headers, line_listing(plan.parts, device) + pasted.text};
}

/// The plan for a build with `depends_on`, by which the user promises that it reads no files but
/// the source's and those in some folders.
inline cache_plan plan_by_folders(const source_state& code, const build_plan& plan,
                                  const build_settings& settings, const fs::path& cache) {
    const dependency_list listed{settings.dependencies, cache};
    std::string key(1, '\0'); // No source has a NUL, so this cannot be mistaken for one.
    put_text(key, listed.text());
    put_text(key, code.text);
    for (const auto& part : plan.parts) {
        put_number(key, part->files.size());
        for (const source_file& file : part->files) {
            put_text(key, file.identity);
            put_number(key, digest(file.text));
        }
        put_number(key, part->folders.size());
        for (const file_location& folder : part->folders) {
            put_text(key, folder.identity());
        }
        if (const auto& table = part->files.front().at.table) {
            for (const auto& [path, bytes] : table->files) {
                put_text(key, path);
                put_number(key, digest(bytes));
            }
        }
    }
    return {listed.obstacle(), std::move(key), {}};
}

inline cache_plan plan_caching(const source_state& code, const build_settings& settings,
                               cl_device_id device, const fs::path& cache) try {
    const build_plan plan{code, settings, false, "clpp::program_cache::build"};
    if (const std::string clock = plan.pasted.words.any_of(clock_words); !clock.empty()) {
        return {clock + " changes with each build"};
    }
    return settings.dependencies.empty() ? plan_by_text(code, plan, settings, device)
                                         : plan_by_folders(code, plan, settings, cache);
} catch (const error& refusal) {
    return {refusal.what()}; // The driver has other limits, so it may still build the program.
}

} // namespace clpp::detail
