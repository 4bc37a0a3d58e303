// Decides, before the driver is called, what text it gets for a source and a build's options.
#pragma once

#include <clpp/detail/base/environment.hpp>
#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/program/option_text.ipp>
#include <clpp/detail/source/source_state.ipp>

namespace clpp::detail {

/// The environment variables by which drivers add options or choose a target. A cache key has the
/// ones that are set, in this order, so add a new name at the end.
inline constexpr std::string_view compiler_variables =
    "POCL_EXTRA_BUILD_FLAGS POCL_KERNELLIB_NAME POCL_LLVM_CPU_NAME POCL_WORK_GROUP_METHOD "
    "OCLGRIND_BUILD_OPTIONS AMD_OCL_BUILD_OPTIONS AMD_OCL_BUILD_OPTIONS_APPEND "
    "CL_CONFIG_CPU_TARGET_ARCH CL_CONFIG_USE_VECTORIZER RUSTICL_FEATURES "
    "GPU_ENABLE_WAVE32_MODE GPU_ENABLE_WGP_MODE GPU_ENABLE_LC AMD_OCL_LINK_OPTIONS "
    "AMD_OCL_LINK_OPTIONS_APPEND CLVK_CLSPV_OPTIONS CLVK_CLSPV_PATH CLVK_CLSPV_NATIVE_BUILTINS "
    "CLVK_CLSPV_LIBRARY_BUILTINS CLVK_SPIRV_ARCH CLVK_PHYSICAL_ADDRESSING CLVK_PRINTF_BUFFER_SIZE "
    "CLVK_NON_UNIFORM_DECORATION_BROKEN CLVK_FORCE_SUBGROUP_SIZE CLVK_PREFERRED_SUBGROUP_SIZE "
    "CLVK_CONFIG_FILE POCL_BITCODE_FINALIZER POCL_VECTORIZER_FORCE_VECTOR_WIDTH";

/// `options`, followed by those that a driver may add from the environment.
inline std::string with_environment_options(std::string options) {
    for (const std::string& name : split(compiler_variables, ' ')) {
        if (name.find("_OPTIONS") != std::string::npos || name.ends_with("_FLAGS")) {
            append(options, {" ", environment(name.c_str())});
        }
    }
    return options;
}

/// The files that build options refer to.
struct option_files {
    std::vector<std::string> folders; ///< Those of `-I`.
    std::string reading_option;       ///< An option that may read a file, such as `-include`.

    explicit option_files(std::string_view options) {
        while (!options.empty()) {
            const std::string option = take_option(options);
            if (option.starts_with("-I")) {
                folders.push_back(option.size() > 2 ? option.substr(2) : take_option(options));
            }
            for (const char* start : {"-i", "--i", "@", "-Wp,", "-X", "-fmodule", "--config"}) {
                reading_option = option.starts_with(start) ? option : reading_option;
            }
        }
    }
};

/// A source, with the includes that the options of one build supply.
struct build_plan {
    source_parts parts;
    pasted_source pasted;
    std::string reading_option; ///< As in `option_files`.

    /// Headers from memory come before the folders of `-I`. So if the build `has_headers`, the
    /// search of those folders is left to the driver.
    build_plan(const source_state& code, const build_settings& settings, bool has_headers,
               const char* call)
        : parts{code.parts} {
        if (parts.empty()) {
            parts.push_back(std::make_shared<const include_graph>(std::string{unnamed_source},
                                                                  code.text, call));
        }
        const std::string options = with_environment_options(settings.text);
        const option_files named{options};
        std::vector<std::string> folders = settings.include_dirs;
        if (!has_headers) {
            folders.insert(folders.end(), named.folders.begin(), named.folders.end());
        }
        for (std::shared_ptr<const include_graph>& part : parts) {
            if (part->computes_includes() || !part->missing().empty()) {
                part = search_further(*part, locate_all(nullptr, folders), !has_headers);
            }
        }
        pasted = paster::paste(parts, options, call);
        reading_option = named.reading_option;
        // The file that an option reads may include a header that is also pasted.
        if (pasted.obstacle.empty() && pasted.has_included_files) {
            pasted.obstacle = reading_option;
        }
    }

private:
    static std::shared_ptr<const include_graph>
    search_further(include_graph graph, const std::vector<file_location>& folders,
                   bool may_use_current_folder) {
        graph.search(folders);
        // Most drivers would find a missing header in the current folder.
        const file_location current = file_location::on_disk(".");
        for (const std::string& header : graph.missing()) {
            if (may_use_current_folder && !header.empty() && (current / header).is_file()) {
                graph.search({current});
                break;
            }
        }
        return std::make_shared<const include_graph>(std::move(graph));
    }
};

/// Comments to put before a program's text for Oclgrind, and nothing for other drivers. Oclgrind
/// quotes line N of the whole text for line N of any file (quirk::reports_quote_lines_of_the_text),
/// so comment N shows line N of each file.
inline std::string line_listing(const source_parts& parts, cl_device_id device) {
    if (!has_quirk(device, quirk::reports_quote_lines_of_the_text)) {
        return {};
    }
    std::vector<std::string> lines;
    std::set<std::string> listed;
    for (const auto& part : parts) {
        const bool has_several = parts.size() > 1 || part->files.size() > 1;
        for (const source_file& file : part->files) {
            const bool is_new = file.identity.empty() || listed.insert(file.at.name).second;
            const std::string label = has_several ? "[" + quotable(file.at.name) + "] " : "";
            std::size_t number = 0;
            for (std::string_view rest = file.text; is_new && !rest.empty(); ++number) {
                std::string_view line = take_until(rest, '\n');
                lines.resize(number < lines.size() ? lines.size() : number + 1);
                if (skip_blanks(line); !line.empty() && !line.starts_with('#')) {
                    append(lines[number], {" ", label, line});
                }
            }
        }
    }
    std::string listing;
    for (const std::string& line : lines) {
        // A backslash at the end of a comment would continue it.
        append(listing, {"//", line, line.find_first_of("\\?") != line.npos ? " //\n" : "\n"});
    }
    return listing;
}

} // namespace clpp::detail
