// Builds a program that has files: from their pasted text, or else from the files themselves.
#pragma once

#include <clpp/detail/program/build_plan.ipp>
#include <clpp/detail/program/driver_files.ipp>
#include <clpp/detail/program/program_state.ipp>

namespace clpp::detail {

inline void build_from_real_files(const build_request& request, const source_parts& parts,
                                  cl_device_id device) {
    std::vector<file_location> searched_first;
    if (has_quirk(device, quirk::current_folder_is_searched_first)) {
        searched_first.push_back(file_location::on_disk("."));
    }
    const driver_files files{parts, std::move(searched_first), request.job.call()};
    build_settings settings = request.settings;
    // A new option for each build keeps the driver's own cache from returning stale code.
    if (has_quirk(device, quirk::own_cache_ignores_includes)) {
        append(settings.text, {settings.text.empty() ? "" : " ", "-DCLPP_BUILD_", unique_name()});
    }
    const build_target target = request.prog.use_text(line_listing(parts, device) + files.text());
    try {
        run_compiler(target, request.job, settings, driver_options(settings, files.folders()),
                     true);
    } catch (const build_error& failure) {
        target.state.log = files.with_users_paths(failure.log());
        throw build_error{failure.code(), files.with_users_paths(failure.what()), target.state.log};
    }
    target.state.log =
        files.with_users_paths(collect_logs(target.raw, or_all(request.job.devices, target.raw)));
}

inline void build_with_files(const build_request& request) {
    const compiler_job& job = request.job;
    program_state& state = *request.state;
    if (!state.code) { // The program was made from plain text, or from no text at all.
        state.text =
            try_query<program_info, CL_PROGRAM_SOURCE>(getter_of(request.raw)).value_or("");
        state.code = plain_text_state(*state.text);
    }
    const build_plan plan{*state.code, request.settings, !job.headers.empty(), job.call()};
    cl_device_id device = or_all(job.devices, request.raw).at(0);
    if (!plan.pasted.obstacle.empty()) {
        build_from_real_files(request, plan.parts, device);
        return;
    }
    std::string text = state.code->parts.empty() && !plan.pasted.has_included_files
                           ? state.code->text
                           : line_listing(plan.parts, device) + plan.pasted.text;
    run_compiler(request.prog.use_text(std::move(text)), job, request.settings,
                 driver_options(request.settings), false);
}

} // namespace clpp::detail
