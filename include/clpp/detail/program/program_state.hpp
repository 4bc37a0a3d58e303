// What the copies of a program share.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/opencl.hpp>
#include <clpp/detail/program/build_calls.hpp>
#include <clpp/detail/program/build_settings.hpp>
#include <clpp/detail/program/parameter_notes.hpp>
#include <clpp/detail/source/scanner.hpp>
#include <clpp/detail/source/source_state.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

struct program_state {
    context owner; ///< See quirk::forgets_released_objects.
    /// Those of the last good build. None stands for all.
    std::vector<cl_device_id> built_for;
    std::shared_ptr<parameter_notes> parameters; ///< NULL unless that build had a whole source.

    // For a program with files or from the cache, whose text depends on the options of each build.
    std::shared_ptr<const source_state> code;
    file_builder* builder = nullptr;
    /// That of this `cl_program`. None if it is not to be rebuilt.
    std::optional<std::string> text;

    /// For a binary from the cache, which has lost it, and for a build from temporary files, whose
    /// names are replaced in it.
    std::string log;
};

struct build_target {
    cl_program raw;
    program_state& state;
};

/// Holds a `cl_program`, whose text OpenCL cannot change.
class rebuildable {
public:
    /// Moves to a new `cl_program`, unless it has that text already.
    virtual build_target use_text(std::string text) = 0;

    rebuildable(const rebuildable&) = delete;
    rebuildable& operator=(const rebuildable&) = delete;
    virtual ~rebuildable() = default;

protected:
    rebuildable() = default;
};

/// One build of a program.
struct build_request {
    rebuildable& prog;
    cl_program raw;                       ///< Valid until `use_text`.
    std::shared_ptr<program_state> state; ///< That of `raw`.
    const compiler_job& job;
    const build_settings& settings;
};

[[noreturn]] CLPP_DETAIL_COLD inline void fail_resolving(const char* call) {
    fail<argument_error>(CL_INVALID_BUILD_OPTIONS, call,
                         {"resolve_types() needs a whole program's source in one build, so it "
                          "cannot serve a binary, SPIR-V, compile() or link()"});
}

/// Whether the driver reads files for this build, which may have changed or be gone at a later
/// time.
inline bool reads_files(std::string_view text, const std::string& options) {
    if (options.starts_with("-i") || options.find(" -i") != std::string::npos ||
        text.find("__has_include") != std::string_view::npos) {
        return true;
    }
    scanner lines{text.find("include") != std::string_view::npos ? text : ""};
    for (directive line; lines.next(line);) {
        if (line.reads_file()) {
            return true;
        }
    }
    return false;
}

/// Runs the compiler, and prepares to find out about the kernels' parameters.
inline void run_compiler(const build_target& target, const compiler_job& job,
                         const build_settings& settings, const std::string& options) {
    target.state.parameters.reset();
    job.run(target.raw, options);
    const bool is_urgent = settings.types == type_resolution::at_build;
    const std::string text =
        job.is_compilation
            ? ""
            : try_query<program_info, CL_PROGRAM_SOURCE>(getter_of(target.raw)).value_or("");
    if (text.empty()) {
        if (is_urgent) {
            fail_resolving(job.call());
        }
        return;
    }
    target.state.parameters = std::make_shared<parameter_notes>(settings, options, job.devices);
    if (is_urgent || reads_files(text, options)) {
        target.state.parameters->learn(target.raw);
    }
}

} // namespace clpp::detail
