#pragma once

#include <clpp/detail/program/parameter_resolver.ipp>
#include <clpp/kernel.hpp>

namespace clpp::detail {

[[noreturn]] CLPP_DETAIL_COLD inline void fail_kernel(cl_int status, const program& prog,
                                                      std::string_view name) {
    constexpr const char* call = "clCreateKernel";
    if (status != CL_INVALID_KERNEL_NAME && status != CL_INVALID_PROGRAM_EXECUTABLE) {
        fail_with(status, call, {"kernel \"", name, "\""});
    }
    const auto count = prog.try_get_info<CL_PROGRAM_NUM_KERNELS>();
    const auto is_executable = [&] {
        return prog.try_get_build_info<CL_PROGRAM_BINARY_TYPE>(
                   prog.get_info<CL_PROGRAM_DEVICES>().at(0)) ==
               cl_program_binary_type{CL_PROGRAM_BINARY_TYPE_EXECUTABLE};
    };
    // Some drivers call a program without kernels unbuilt.
    if (!count || (status != CL_INVALID_KERNEL_NAME && (*count != 0 || !is_executable()))) {
        fail_with(CL_INVALID_PROGRAM_EXECUTABLE, call, {"kernel \"", name, "\""});
    }
    std::string known;
    for (const std::string& other : prog.kernel_names()) {
        if (other == name) { // See quirk::undefined_functions_fail_late.
            fail(status, call,
                 {"the program has the kernel \"", name,
                  "\", but the driver cannot make it; "
                  "it may call a function that is declared but never defined"});
        }
        append(known, {known.empty() ? "" : ", ", other});
    }
    fail<argument_error>(CL_INVALID_KERNEL_NAME, call,
                         {"the program has no kernel \"", name, "\"; it has ",
                          known.empty() ? "none" : known.c_str()});
}

CLPP_DETAIL_BODY void fail_empty_kernel(const std::exception_ptr& why_missing) {
    if (why_missing) {
        std::rethrow_exception(why_missing);
    }
    fail_empty(CL_INVALID_KERNEL, launch_call, "kernel");
}

CLPP_DETAIL_COLD inline cl_kernel create_kernel(const program& prog, std::string_view name) {
    cl_program owner = raw(prog, "clCreateKernel");
    cl_int status = CL_INVALID_KERNEL_NAME;
    cl_kernel created = name.find('\0') == std::string_view::npos
                            ? clCreateKernel(owner, std::string{name}.c_str(), &status)
                            : nullptr;
    if (status == CL_INVALID_KERNEL_NAME && name.find('\0') == std::string_view::npos) {
        // See quirk::renames_built_in_functions.
        created = clCreateKernel(owner, concat({"_cl_", name}).c_str(), &status);
    }
    if (status != CL_SUCCESS) {
        fail_kernel(status, prog, name);
    }
    return created;
}

CLPP_DETAIL_COLD inline signature signature_of(cl_kernel kernel, const program& prog) {
    signature reported = read_signature(kernel);
    if (parameter_resolver* const resolver = resolver_of(prog)) {
        resolver->complete(reported, prog.get());
        reported.resolver = resolver;
        reported.program = prog.get();
    }
    return reported;
}

} // namespace clpp::detail

namespace clpp {

struct kernel::state : detail::launcher {
    state(cl_kernel kernel, detail::signature its_signature, program its_program)
        : launcher{kernel, std::move(its_signature)}, owner{std::move(its_program)} {}

    /// Empty for an adopted kernel. Kept because of quirk::forgets_released_objects.
    program owner;
    std::vector<detail::exec_setting> settings;
};

CLPP_DETAIL_BODY kernel::state& kernel::get_state() const noexcept {
    return static_cast<state&>(*launcher_);
}

CLPP_DETAIL_BODY kernel::kernel(const program& prog, std::string_view name)
    : kernel{detail::create_kernel(prog, name), prog} {}

CLPP_DETAIL_BODY kernel kernel::clone() const {
    detail::raw(*this, "clCreateKernel");
    const state& mine = get_state();
    kernel copy{mine.owner ? mine.owner : get_info<CL_KERNEL_PROGRAM>(), mine.name()};
    for (const detail::exec_setting& setting : mine.settings) {
        copy.apply(setting);
    }
    return copy;
}

CLPP_DETAIL_BODY kernel::kernel(cl_kernel created, const program& prog)
    : object{created},
      launcher_{std::make_shared<state>(created, detail::signature_of(created, prog), prog)} {}

CLPP_DETAIL_BODY void kernel::load_state() {
    launcher_ = std::make_shared<state>(get(), detail::read_signature(get()), program{});
    launcher_->assume_arguments_are_set();
}

CLPP_DETAIL_BODY cl_kernel kernel::with_parameter(cl_uint index) const {
    constexpr const char* call = "clGetKernelArgInfo";
    cl_kernel code = detail::raw(*this, call);
    detail::require_parameter(launcher_->get_signature(), index, call);
    return code;
}

CLPP_DETAIL_BODY void kernel::apply(const detail::exec_setting& setting) const {
    check(setting.set(get(), setting.name, sizeof setting.value, &setting.value), exec_info_call);
    for (detail::exec_setting& known : get_state().settings) {
        if (known.name == setting.name) {
            known = setting;
            return;
        }
    }
    get_state().settings.push_back(setting);
}

CLPP_DETAIL_BODY std::vector<kernel> program::kernels() const {
    std::vector<kernel> all;
    for (const std::string& name : kernel_names()) {
        all.emplace_back(*this, name);
    }
    return all;
}

} // namespace clpp
