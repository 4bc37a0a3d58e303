// The build of a program that has files: from their expansion, or else from the files themselves.
#pragma once

#include <clpp/detail/program/build_calls.hpp>
#include <clpp/detail/program/build_plan.hpp>
#include <clpp/detail/program/handover.hpp>
#include <clpp/detail/program/program_state.hpp>
#include <clpp/detail/quirks.hpp>
#include <clpp/detail/source/tripwires.hpp>

#include <string>
#include <utility>
#include <vector>

namespace clpp::detail {

inline void build_from_real_files(const build_request& request, const source_state& code,
                                  cl_device_id device) {
    std::vector<file_location> searched_first;
    if (has_quirk(device, quirk::current_folder_is_searched_first)) {
        searched_first.push_back(file_location::on_disk("."));
    }
    const handover files{code.parts, std::move(searched_first), request.job.call()};
    build_settings settings = request.settings;
    if (has_quirk(device, quirk::own_cache_ignores_includes)) {
        append(settings.text, {settings.text.empty() ? "" : " ", "-DCLPP_BUILD_", unique_name()});
    }
    const build_target target = request.prog.use_text(line_listing(code, device) + files.text());
    try {
        run_compiler(target, request.job, settings, driver_options(settings, files.folders()));
    } catch (const build_error& failure) {
        target.state.log = files.in_users_terms(failure.log());
        throw build_error{failure.code(), files.in_users_terms(failure.what()), target.state.log};
    }
    target.state.log =
        files.in_users_terms(collect_logs(target.raw, or_all(request.job.devices, target.raw)));
}

inline void build_with_files(const build_request& request) {
    const compiler_job& job = request.job;
    program_state& state = *request.state;
    if (!state.code) { // It was made from plain text, or from no text at all.
        state.text =
            try_query<program_info, CL_PROGRAM_SOURCE>(getter_of(request.raw)).value_or("");
        state.code = share({.text = *state.text});
    }
    const build_plan plan{
        state.code, request.settings,
        job.headers.empty() ? other_search::driver : other_search::compile_headers, job.call()};
    cl_device_id device = or_all(job.devices, request.raw).at(0);
    const bool is_plain_text = state.code->parts.empty() && !plan.has_included_files();
    if (plan.doubt().empty()) {
        try {
            const bool stays = is_plain_text && !plan.found().computed_include;
            std::string text = stays ? state.code->text : expanded_text(plan.code(), device);
            run_compiler(request.prog.use_text(std::move(text)), job, request.settings,
                         driver_options(request.settings));
            return;
        } catch (const build_error& failure) {
            if (tripped_over(failure.log()).empty()) {
                throw;
            }
        }
    }
    build_from_real_files(request, plan.code(), device);
}

} // namespace clpp::detail
