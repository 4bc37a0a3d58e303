// From a source and the include folders of a build to what the driver is given.
#pragma once

#include <clpp/detail/info/query.hpp>
#include <clpp/detail/program/build_log.hpp>
#include <clpp/detail/program/build_settings.hpp>
#include <clpp/detail/source/disk_files.hpp>
#include <clpp/detail/source/expander.hpp>
#include <clpp/detail/source/source_state.hpp>

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace clpp::detail {

struct build_plan {
    std::string text;
    std::vector<std::string> search; ///< The folders that the driver must search itself.
};

/// The plan for building `prog`, which was made from `code`. If that is empty, the program was
/// made from plain text, and `code` becomes that text.
inline build_plan plan_build(cl_program prog, std::shared_ptr<const source_state>& code,
                             const build_settings& settings, const char* call) {
    if (!code) {
        code = share({.text = text_or_nothing(getter_of(prog), CL_PROGRAM_SOURCE)});
    }
    build_plan plan{code->text, code->search};
    if (!settings.include_dirs.empty()) {
        disk_files files{settings.include_dirs};
        expansion expanded = expander{files, call}.expand_text(code->text);
        if (!expanded.files.empty()) {
            plan.text = std::move(expanded.text);
        }
        if (expanded.needs_search) {
            add_missing(plan.search, settings.include_dirs);
        }
    }
    return plan;
}

} // namespace clpp::detail
