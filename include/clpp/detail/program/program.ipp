#pragma once

#include <clpp/detail/program/creation.ipp>
#include <clpp/detail/program/file_build.ipp>
#include <clpp/program.hpp>

namespace clpp {

CLPP_DETAIL_BODY program::program(const context& ctx, std::string_view text)
    : object{detail::create_from_text(detail::raw(ctx, "clCreateProgramWithSource"), text)} {
    load_state();
}

CLPP_DETAIL_BODY program::program(const context& ctx, const source& code) {
    std::string text =
        detail::line_listing(detail::contents_of(code)->parts, detail::first_device(ctx)) +
        code.text();
    *this = program{ctx, text};
    state_->code = detail::contents_of(code);
    state_->builder = detail::build_with_files;
    state_->text = std::move(text);
}

CLPP_DETAIL_BODY void program::load_state() {
    state_ = std::make_shared<detail::program_state>();
    state_->owner = get_info<CL_PROGRAM_CONTEXT>();
}

CLPP_DETAIL_BODY program program::from_binary_views(const context& ctx, detail::device_list devices,
                                                    const std::vector<std::string_view>& binaries) {
    return adopt(detail::create_from_binaries(ctx, devices.all(), binaries));
}

CLPP_DETAIL_BODY program program::from_il_with(detail::il_call create, const context& ctx,
                                               std::string_view il) {
    return adopt(detail::create_from_il(create, ctx, il));
}

CLPP_DETAIL_BODY program program::from_built_in_kernels(const context& ctx,
                                                        detail::device_list devices,
                                                        std::string_view names) {
    program made = adopt(detail::create_from_built_ins(ctx, devices.all(), names));
    if (detail::has_quirk(devices.all()[0].get(), detail::quirk::built_in_kernels_need_a_build)) {
        made.build();
    }
    return made;
}

CLPP_DETAIL_BODY void program::specialize_with(detail::specialization_call set, cl_uint id,
                                               const void* value, std::size_t size) const {
    detail::set_specialization(set, detail::raw(*this, "clSetProgramSpecializationConstant"), id,
                               value, size);
}

CLPP_DETAIL_BODY program& program::build(const build_options& options) & {
    return run(detail::compiler_job{}, options);
}

CLPP_DETAIL_BODY program& program::build_for(detail::device_list devices,
                                             const build_options& options) & {
    detail::compiler_job job;
    job.choose(devices.all(), detail::raw(*this, job.call()));
    return run(job, options);
}

CLPP_DETAIL_BODY program& program::compile(const build_options& options,
                                           detail::list_of<source> headers) & {
    return compile_with(detail::compiler_job{.is_compilation = true}, options, headers);
}

CLPP_DETAIL_BODY program& program::compile_for(detail::device_list devices,
                                               const build_options& options,
                                               detail::list_of<source> headers) & {
    detail::compiler_job job{.is_compilation = true};
    job.choose(devices.all(), detail::raw(*this, job.call()));
    return compile_with(std::move(job), options, headers);
}

CLPP_DETAIL_BODY program& program::compile_with(detail::compiler_job&& job,
                                                const build_options& options,
                                                detail::list_of<source> headers) {
    cl_context owner = detail::context_of(detail::raw(*this, job.call()));
    std::vector<program> held;
    for (const source& header : headers) {
        held.push_back(adopt(detail::create_from_text(owner, header.text())));
        job.headers.push_back(held.back().get());
        job.header_names.push_back(header.name().c_str());
    }
    return run(job, options);
}

CLPP_DETAIL_BODY program& program::run(const detail::compiler_job& job,
                                       const build_options& options) {
    detail::raw(*this, job.call());
    detail::require_own_process(job.call());
    const detail::build_settings& settings = detail::settings_of(options);
    detail::file_builder* const builder =
        settings.builder != nullptr ? settings.builder : state_->builder;
    struct own_handle final : detail::rebuildable {
        explicit own_handle(program& prog) noexcept : self{&prog} {}
        detail::build_target use_text(std::string text) override {
            return program::use_text(*self, std::move(text));
        }
        program* self;
    } rebuilt{*this};
    if (builder != nullptr) {
        builder({rebuilt, get(), state_, job, settings});
    } else {
        if (state_->code) {
            use_text(*this, state_->code->text);
        }
        detail::run_compiler({get(), *state_}, job, settings, detail::driver_options(settings),
                             false);
    }
    state_->built_for = job.devices;
    return *this;
}

// OpenCL cannot change the text of a program, so another text takes another cl_program.
CLPP_DETAIL_BODY detail::build_target program::use_text(program& prog, std::string text) {
    if (text != prog.state_->text) {
        program changed = adopt(detail::create_from_text(detail::context_of(prog.get()), text));
        changed.state_->code = prog.state_->code;
        changed.state_->builder = prog.state_->builder;
        changed.state_->text = std::move(text);
        prog = std::move(changed);
    }
    prog.state_->log.clear();
    return {prog.get(), *prog.state_};
}

CLPP_DETAIL_BODY program program::link(detail::list_of<program> inputs,
                                       const build_options& options) {
    constexpr const char* call = "clLinkProgram";
    if (inputs.size == 0) {
        detail::fail<argument_error>(CL_INVALID_VALUE, call, {"there is nothing to link"});
    }
    if (detail::settings_of(options).types == detail::type_resolution::at_build) {
        detail::fail_resolving(call);
    }
    cl_context owner = detail::context_of(detail::raw(*inputs.first, call));
    detail::linker_job job{owner, inputs.first->state_->built_for,
                           detail::driver_options(detail::settings_of(options))};
    for (const program& input : inputs) {
        job.inputs.push_back(detail::raw(input, call));
        detail::require_context(owner, detail::context_of(input.get()), call, "program");
    }
    cl_int status = CL_SUCCESS;
    program linked = adopt(job.run(status));
    if (status != CL_SUCCESS) {
        job.fail(status, linked.get());
    }
    linked.state_->built_for = std::move(job.devices);
    return linked;
}

CLPP_DETAIL_BODY program program::link_library(detail::list_of<program> inputs,
                                               const build_options& options) {
    return link(inputs, build_options{options}.flag("-create-library"));
}

CLPP_DETAIL_BODY std::string program::build_log() const {
    cl_program self = detail::raw(*this, "clGetProgramBuildInfo");
    return state_->log.empty() ? detail::collect_logs(self, detail::or_all(state_->built_for, self))
                               : state_->log;
}

CLPP_DETAIL_BODY std::vector<std::string> program::kernel_names() const {
    // See quirk::no_kernel_names_without_kernels.
    if (get_info<CL_PROGRAM_NUM_KERNELS>() == 0) {
        return {};
    }
    return detail::split(get_info<CL_PROGRAM_KERNEL_NAMES>(), ';');
}

// See quirk::binaries_skip_unbuilt_devices.
CLPP_DETAIL_BODY std::vector<std::size_t> program::places_of_binaries(std::size_t listed) const {
    const std::vector<cl_device_id>& built = state_->built_for;
    const std::vector<cl_device_id> all = detail::devices_of(get());
    if (listed >= all.size() || listed != built.size()) {
        return {};
    }
    std::vector<std::size_t> places;
    places.reserve(all.size());
    for (cl_device_id id : all) {
        places.push_back(
            static_cast<std::size_t>(std::find(built.begin(), built.end(), id) - built.begin()));
    }
    return places;
}

CLPP_DETAIL_BODY detail::parameter_resolver* detail::resolver_of(const program& prog) noexcept {
    return prog.state_->parameters.get();
}

} // namespace clpp
