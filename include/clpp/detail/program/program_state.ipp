// What the copies of a program share.
#pragma once

#include <clpp/detail/base/opencl.hpp>
#include <clpp/detail/program/parameter_resolver.ipp>

#include <optional>

namespace clpp::detail {

struct source_state;

struct program_state {
    context owner; ///< See quirk::forgets_released_objects.
    /// Those of the last good build. None stands for all.
    std::vector<cl_device_id> built_for;
    std::shared_ptr<parameter_resolver> parameters; ///< NULL unless that build had a whole source.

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

/// Whether the driver may have read a file for a build of `text`.
inline bool may_read_files(std::string_view text, std::string_view options) noexcept {
    bool reads = options.starts_with("-i") || options.find(" -i") != options.npos ||
                 text.find("__has_include") != text.npos;
    while (!reads && !text.empty()) {
        std::string_view line = take_until(text, '\n');
        skip_blanks(line);
        reads = take_prefix(line, "#") && take_name(line).starts_with("include");
    }
    return reads;
}

/// Runs the compiler, and prepares to find out about the kernels' parameters. That takes a second
/// compilation, which cannot wait if the build reads files, because those may change or go away.
inline void run_compiler(const build_target& target, const compiler_job& job,
                         const build_settings& settings, const std::string& options,
                         bool reads_files) {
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
    target.state.parameters = std::make_shared<parameter_resolver>(settings, options, job.devices);
    if (is_urgent || reads_files || may_read_files(text, options)) {
        target.state.parameters->resolve_now(target.raw);
    }
}

} // namespace clpp::detail
