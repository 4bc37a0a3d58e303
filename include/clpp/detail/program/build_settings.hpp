// What a build_options holds.
#pragma once

#include <clpp/detail/opencl.hpp>

#include <memory>
#include <string>
#include <vector>

namespace clpp::detail {

struct build_plan;
struct build_settings;
struct source_state;

/// The type of `plan_build`, which brings the whole machinery for includes with it. Builds call it
/// through a pointer, so that a program that has no files does not compile or link any of that.
using build_planner = build_plan(cl_program, std::shared_ptr<const source_state>&,
                                 const build_settings&, const char*);

struct build_settings {
    std::string text;
    std::vector<std::string> include_dirs;
    build_planner* planner = nullptr; ///< Set with the first of `include_dirs`.
    bool argument_info = true;
};

} // namespace clpp::detail
