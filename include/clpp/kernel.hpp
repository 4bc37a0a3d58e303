/// @file
/// Kernels.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/detail/kernel/launcher.hpp>
#include <clpp/detail/kernel/signature.hpp>
#include <clpp/detail/kernel/sub_groups.hpp>
#include <clpp/detail/lazy.hpp>
#include <clpp/detail/shared.hpp>
#include <clpp/program.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp {

class kernel;

namespace detail {

[[noreturn]] CLPP_DETAIL_COLD inline void fail_kernel(cl_int status, const program& prog,
                                                      std::string_view name) {
    constexpr const char* call = "clCreateKernel";
    if (status != CL_INVALID_KERNEL_NAME) {
        fail_with(status, call, {"kernel \"", name, "\""});
    }
    std::string known;
    for (const std::string& other : prog.kernel_names()) {
        append(known, {known.empty() ? "" : ", ", other});
    }
    fail<argument_error>(status, call,
                         {"the program has no kernel \"", name, "\"; it has ",
                          known.empty() ? "none" : known.c_str()});
}

CLPP_DETAIL_COLD inline cl_kernel create_kernel(const program& prog, std::string_view name) {
    cl_program owner = raw(prog, "clCreateKernel");
    cl_int status = CL_INVALID_KERNEL_NAME;
    cl_kernel created = name.find('\0') == std::string_view::npos
                            ? clCreateKernel(owner, std::string{name}.c_str(), &status)
                            : nullptr;
    if (status != CL_SUCCESS) {
        fail_kernel(status, prog, name);
    }
    return created;
}

/// The signature that the program remembers for this kernel, or else the one that the driver gives.
CLPP_DETAIL_COLD inline signature signature_of(cl_kernel kernel, const program& prog) {
    signature reported = read_signature(kernel);
    for (const signature& known : remembered_signatures(prog)) {
        if (known.kernel_name == reported.kernel_name &&
            known.parameters.size() == reported.parameters.size()) {
            return known;
        }
    }
    return reported;
}

/// What `set_exec_info` was told.
struct exec_setting {
    cl_uint name;
    cl_bool value;
    /// A pointer, so that a program that only clones kernels needs no symbol of OpenCL 2.0.
    cl_int(CL_API_CALL* set)(cl_kernel, cl_uint, std::size_t, const void*);
};

/// What the copies of a kernel share.
struct kernel_state : launcher {
    kernel_state(cl_kernel kernel, signature its_signature, program its_program)
        : launcher{kernel, std::move(its_signature), !its_program}, owner{std::move(its_program)} {}

    /// Empty for an adopted kernel. Intel disowns a program that only its kernels hold.
    program owner;
    std::vector<exec_setting> settings;
};

inline auto work_group_getter(const handle<kernel, cl_kernel>& code, const device& dev) {
    constexpr const char* call = "clGetKernelWorkGroupInfo";
    return bind_getter(clGetKernelWorkGroupInfo, raw(code, call), raw(dev, call));
}

} // namespace detail

/// A function of a built program. A kernel and its copies may be launched from many threads at
/// once.
///
/// Two kernels made by `retain` from one raw handle are not copies, and do not share that lock.
class kernel : public detail::object<kernel, cl_kernel, kernel_info> {
public:
    /// An empty handle.
    kernel() = default;

    /// The kernel of this name. If there is none, the error lists those that exist.
    kernel(const program& prog, std::string_view name)
        : kernel{detail::create_kernel(prog, name), prog} {}

    /// A new kernel of the same function and with the settings of `set_exec_info`, but with a lock
    /// of its own and no argument set.
    CLPP_DETAIL_LAZY
    [[nodiscard]] kernel clone() const {
        detail::raw(*this, "clCreateKernel");
        kernel twin{state_->owner ? state_->owner : get_info<CL_KERNEL_PROGRAM>(), state_->name()};
        for (const detail::exec_setting& setting : state_->settings) {
            twin.apply(setting);
        }
        return twin;
    }

    /// Turns on or off a setting of later launches, such as
    /// CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, while no other thread uses the kernel. Needs
    /// shared virtual memory.
    template <std::same_as<bool> Switch>
    void set_exec_info(cl_uint name, Switch on) const {
        using namespace detail; // The call is declared there if the target version hides it.
        require_feature(get_info<CL_KERNEL_CONTEXT>(), has_svm<>, exec_info_call,
                        "shared virtual memory");
        apply(exec_setting{name, on ? cl_bool{CL_TRUE} : cl_bool{CL_FALSE}, clSetKernelExecInfo});
    }

    /// Sets one argument, checked as by `launch`, for the launches that pass none. The kernel keeps
    /// it alive until it is set again, a launch passes arguments of its own, or the kernel dies.
    template <argument T>
    void set_arg(detail::count index, const T& value) const {
        detail::raw(*this, detail::set_argument_call);
        state_->set(index, detail::lower(value));
    }

    /// The answer to a query of the parameter `index`, such as `CL_KERNEL_ARG_NAME`.
    template <auto Name>
        requires query_of<Name, kernel_arg_info>
    [[nodiscard]] info_t<kernel_arg_info, Name> get_arg_info(cl_uint index) const {
        return detail::query<kernel_arg_info, Name>(
            detail::argument_getter(detail::raw(*this, "clGetKernelArgInfo"), index));
    }

    /// Like `get_arg_info`, but `std::nullopt` where the driver has no such information.
    template <auto Name>
        requires query_of<Name, kernel_arg_info>
    [[nodiscard]] std::optional<info_t<kernel_arg_info, Name>>
    try_get_arg_info(cl_uint index) const {
        return detail::try_query<kernel_arg_info, Name>(
            detail::argument_getter(detail::raw(*this, "clGetKernelArgInfo"), index));
    }

    /// The answer to a query of the work-groups on `dev`, such as `CL_KERNEL_WORK_GROUP_SIZE`.
    template <auto Name>
        requires query_of<Name, kernel_work_group_info>
    [[nodiscard]] info_t<kernel_work_group_info, Name>
    get_work_group_info(const device& dev) const {
        return detail::query<kernel_work_group_info, Name>(detail::work_group_getter(*this, dev));
    }

    /// Like `get_work_group_info`, but `std::nullopt` where the query is unsupported.
    template <auto Name>
        requires query_of<Name, kernel_work_group_info>
    [[nodiscard]] std::optional<info_t<kernel_work_group_info, Name>>
    try_get_work_group_info(const device& dev) const {
        return detail::try_query<kernel_work_group_info, Name>(
            detail::work_group_getter(*this, dev));
    }

    /// The answer to a query of the sub-groups on `dev`. The two queries `..._FOR_NDRANGE` take
    /// the one to three sizes of a work-group as `input`, and `..._FOR_SUB_GROUP_COUNT` a count.
    template <auto Name, detail::integer... Input>
        requires detail::sub_group_query<Name, sizeof...(Input)>
    [[nodiscard]] info_t<kernel_sub_group_info, Name> get_sub_group_info(const device& dev,
                                                                         Input... input) const {
        if (!detail::has_sub_groups(dev)) {
            detail::fail_unsupported(dev, detail::sub_group_call, "sub-groups");
        }
        return detail::query<kernel_sub_group_info, Name>(
            detail::sub_group_getter(detail::raw(*this, detail::sub_group_call), dev, input...));
    }

    /// Like `get_sub_group_info`, but `std::nullopt` where the query is unsupported.
    template <auto Name, detail::integer... Input>
        requires detail::sub_group_query<Name, sizeof...(Input)>
    [[nodiscard]] std::optional<info_t<kernel_sub_group_info, Name>>
    try_get_sub_group_info(const device& dev, Input... input) const {
        if (!detail::has_sub_groups(dev)) {
            return std::nullopt;
        }
        return detail::try_query<kernel_sub_group_info, Name>(
            detail::sub_group_getter(detail::raw(*this, detail::sub_group_call), dev, input...));
    }

    /// The work-group size that the driver would choose for `items` on `q`, with the arguments of
    /// `set_arg`; 1 in unused dimensions. Needs OpenCL 3.1 or cl_khr_suggested_local_work_size.
    template <std::same_as<queue> Queue>
    [[nodiscard]] std::array<std::size_t, 3> suggested_local_size(const Queue& q,
                                                                  const range& items) const {
        return detail::suggest_local_size(detail::raw(*this, detail::suggestion_call),
                                          q.template get_info<CL_QUEUE_DEVICE>(), q.get(),
                                          detail::access::state(items));
    }

private:
    friend detail::handle<kernel, cl_kernel>;
    friend detail::access;

    kernel(cl_kernel created, const program& prog)
        : object{created},
          state_{shared_state::make(created, detail::signature_of(created, prog), prog)} {}

    void load_state() {
        state_ = shared_state::make(get(), detail::read_signature(get()), program{});
    }

    template <std::same_as<detail::exec_setting> Setting> // To be lazy.
    void apply(const Setting& setting) const {
        check(setting.set(get(), setting.name, sizeof setting.value, &setting.value),
              exec_info_call);
        for (Setting& known : state_->settings) {
            if (known.name == setting.name) {
                known = setting;
                return;
            }
        }
        state_->settings.push_back(setting);
    }

    static constexpr const char* exec_info_call = "clSetKernelExecInfo";

    using shared_state = detail::shared<detail::kernel_state>;
    shared_state state_;
};

inline std::vector<kernel> program::kernels() const {
    std::vector<kernel> all;
    for (const std::string& name : kernel_names()) {
        all.emplace_back(*this, name);
    }
    return all;
}

namespace detail {

inline launcher& launcher_of(const kernel& code) {
    raw(code, "clEnqueueNDRangeKernel");
    return *access::state(code);
}

} // namespace detail
} // namespace clpp
