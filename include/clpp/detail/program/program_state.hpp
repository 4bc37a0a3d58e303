// What the copies of a program share.
#pragma once

#include <clpp/detail/kernel/signature.hpp>
#include <clpp/detail/opencl.hpp>
#include <clpp/detail/program/build_settings.hpp>
#include <clpp/detail/source/source_state.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clpp::detail {

struct compiler_job;

struct program_state {
    /// Those of the last good build. None stands for all.
    std::vector<cl_device_id> built_for;
    std::vector<named_type> types; ///< If that build has resolved them.

    // For a program with files or from the cache, whose text depends on the options of each build.
    std::shared_ptr<const source_state> code;
    file_builder* builder = nullptr;
    /// That of this `cl_program`. None if it is not to be rebuilt.
    std::optional<std::string> text;

    // What a binary from the cache does not remember.
    std::vector<signature> signatures;
    std::string log; ///< Also for a build from temporary files, whose names are replaced in it.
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

} // namespace clpp::detail
