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

namespace clpp {
class program;
} // namespace clpp

namespace clpp::detail {

struct compiler_job;

struct program_state {
    /// Those of the last good build. None stands for all.
    std::vector<cl_device_id> built_for;

    // For a program with files or from the cache, whose text depends on the options of each build.
    std::shared_ptr<const source_state> code;
    file_builder* builder = nullptr;
    std::optional<std::string>
        text; ///< That of this `cl_program`. None if it is not to be rebuilt.

    // What a binary from the cache does not remember.
    std::vector<signature> signatures;
    std::string log; ///< Also for a build from temporary files, whose names are replaced in it.
};

struct build_target {
    cl_program raw;
    program_state& state;
};

/// One build of a program that has files.
struct build_request {
    program& prog;
    cl_program raw;                       ///< Valid until `use_text`.
    std::shared_ptr<program_state> state; ///< That of `raw`.
    const compiler_job& job;
    const build_settings& settings;
    /// Moves the handle to a new `cl_program`, unless it has that text already.
    build_target (*use_text)(program&, std::string);
};

} // namespace clpp::detail
