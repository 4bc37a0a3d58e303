// What the copies of a program share.
#pragma once

#include <clpp/detail/kernel/signature.hpp>
#include <clpp/detail/opencl.hpp>
#include <clpp/detail/program/build_settings.hpp>

#include <memory>
#include <string>
#include <vector>

namespace clpp::detail {

struct program_state {
    /// Those of the last good build. None stands for all.
    std::vector<cl_device_id> built_for;

    // For a program with files, whose text depends on the options of each build.
    std::shared_ptr<const source_state> code;
    build_planner* planner = nullptr;
    std::string text; ///< The text of this `cl_program`, if that is not the text of `code`.

    // For a program from the cache: what its binary does not remember.
    std::vector<signature> signatures;
    std::string log;
};

} // namespace clpp::detail
