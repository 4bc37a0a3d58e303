/// @file
/// Kernels.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/detail/argument/signature.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/info/object.hpp>
#include <clpp/detail/kernel/argument_check.hpp>
#include <clpp/detail/kernel/launcher.hpp>
#include <clpp/detail/kernel/sub_groups.hpp>
#include <clpp/program.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp {

class kernel;

namespace detail {

/// What `set_exec_info` was told.
struct exec_setting {
    cl_uint name;
    cl_bool value;
    /// A pointer, so that a program that only clones kernels needs no symbol of OpenCL 2.0.
    cl_int(CL_API_CALL* set)(cl_kernel, cl_uint, std::size_t, const void*);
};

inline auto work_group_getter(const handle<kernel, cl_kernel>& code, const device& dev) {
    constexpr const char* call = "clGetKernelWorkGroupInfo";
    return bind_getter(clGetKernelWorkGroupInfo, raw(code, call), raw(dev, call));
}

// For `get_info_as`.
inline auto getter_for(kernel_work_group_info /*family*/, const handle<kernel, cl_kernel>& code,
                       const device& dev) {
    return work_group_getter(code, dev);
}

auto getter_for(kernel_arg_info /*family*/, const handle<kernel, cl_kernel>& code,
                integer auto index) {
    return argument_getter(raw(code, "clGetKernelArgInfo"), std::in_range<cl_uint>(index)
                                                                ? static_cast<cl_uint>(index)
                                                                : CL_UINT_MAX);
}

template <integer... Input>
    requires(sizeof...(Input) <= 3)
auto getter_for(kernel_sub_group_info /*family*/, const handle<kernel, cl_kernel>& code,
                const device& dev, Input... input) {
    if (!has_sub_groups(dev)) {
        fail_unsupported(dev, sub_group_call, "sub-groups");
    }
    return sub_group_getter(raw(code, sub_group_call), dev, input...);
}

/// Throws for an empty handle.
inline launcher& launcher_of(const kernel& code);

/// Throws `why_missing`, or else that the handle is empty.
[[noreturn]] CLPP_DETAIL_COLD void fail_empty_kernel(const std::exception_ptr& why_missing);

struct missing_kernel;

} // namespace detail

/// A function of a built program. A kernel and its copies may be launched from many threads at
/// once.
///
/// Two kernels made by `retain` from one raw handle are not copies, and do not share that lock.
class kernel : public detail::object<kernel, cl_kernel, kernel_info> {
public:
    /// An empty handle.
    kernel() = default;

    /// A kernel of a built program. If it is the first with a typedef or a struct among its
    /// parameters, this takes a short compilation, unless a `program_cache` has the answer.
    ///
    /// @param prog The program, which the kernel keeps alive.
    /// @param name The function's name.
    /// @throws argument_error if there is no such kernel. The message lists those that exist.
    ///
    /// @code{.cpp}
    /// clpp::program prog{ctx, "kernel void zero(global int* p) { *p = 0; }"};
    /// const clpp::kernel zero{prog.build(), "zero"};
    /// @endcode
    kernel(const program& prog, std::string_view name);

    /// A new kernel of the same function and with the settings of `set_exec_info`, but with a lock
    /// of its own and no argument set.
    [[nodiscard]] kernel clone() const;

    /// Turns on or off a setting of later launches, such as
    /// CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, while no other thread uses the kernel. Needs
    /// shared virtual memory.
    template <std::same_as<bool> Switch>
    void set_exec_info(cl_uint name, Switch on) const {
        using namespace detail; // For newer_calls.hpp.
        require_feature(get_info<CL_KERNEL_CONTEXT>(), has_svm<>, exec_info_call,
                        "shared virtual memory");
        apply(exec_setting{name, on ? cl_bool{CL_TRUE} : cl_bool{CL_FALSE}, clSetKernelExecInfo});
    }

    /// Sets one argument for the launches that pass none. The kernel keeps it alive until it is set
    /// again, a launch passes arguments of its own, or the kernel dies.
    ///
    /// @param index The parameter's, from 0.
    /// @param value Any `argument`, checked as by `launch`.
    /// @throws argument_error if there is no such parameter, or the value does not suit it.
    template <argument T>
    void set_arg(detail::count index, const T& value) const {
        detail::raw(*this, detail::set_argument_call);
        launcher_->preset(index, detail::binding<detail::lowered<T>>::type,
                          detail::keep(detail::lower(value)));
    }

    /// Sets all arguments, as `set_arg` does. Also throws `argument_error` for a wrong number.
    template <argument... Args>
    void set_args(const Args&... values) const {
        detail::raw(*this, detail::set_argument_call);
        detail::check_launch(launcher_->get_signature(),
                             detail::argument_types<detail::lowered<Args>...>);
        [[maybe_unused]] std::size_t index = 0;
        (set_arg(index++, values), ...);
    }

    /// The answer to a query of the parameter `index`, such as `CL_KERNEL_ARG_NAME`.
    template <auto Name>
        requires query_of<Name, kernel_arg_info>
    [[nodiscard]] info_t<kernel_arg_info, Name> get_arg_info(cl_uint index) const {
        return detail::query<kernel_arg_info, Name>(
            detail::argument_getter(with_parameter(index), index));
    }

    /// Like `get_arg_info`, but `std::nullopt` where the driver has no such information.
    template <auto Name>
        requires query_of<Name, kernel_arg_info>
    [[nodiscard]] std::optional<info_t<kernel_arg_info, Name>>
    try_get_arg_info(cl_uint index) const {
        return detail::try_query<kernel_arg_info, Name>(
            detail::argument_getter(with_parameter(index), index));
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
        return detail::query<kernel_sub_group_info, Name>(
            detail::getter_for(static_cast<kernel_sub_group_info>(Name), *this, dev, input...));
    }

    /// Like `get_sub_group_info`, but `std::nullopt` where the query is unsupported.
    template <auto Name, detail::integer... Input>
        requires detail::sub_group_query<Name, sizeof...(Input)>
    [[nodiscard]] std::optional<info_t<kernel_sub_group_info, Name>>
    try_get_sub_group_info(const device& dev, Input... input) const {
        cl_kernel code = detail::raw(*this, detail::sub_group_call);
        if (!detail::has_sub_groups(dev)) {
            return std::nullopt;
        }
        return detail::try_query<kernel_sub_group_info, Name>(
            detail::sub_group_getter(code, dev, input...));
    }

    /// The work-group size that the driver would choose for `items` on `q`, with the arguments of
    /// `set_arg`; 1 in unused dimensions. Needs OpenCL 3.1 or cl_khr_suggested_local_work_size.
    template <std::same_as<queue> Queue>
    [[nodiscard]] std::array<std::size_t, 3> suggested_local_size(const Queue& q,
                                                                  const range& items) const {
        return detail::suggest_local_size(detail::raw(*this, detail::suggestion_call),
                                          q.template get_info<CL_QUEUE_DEVICE>(), q.get(),
                                          detail::geometry_of(items));
    }

private:
    friend detail::handle<kernel, cl_kernel>;
    friend detail::launcher& detail::launcher_of(const kernel& code);
    friend detail::missing_kernel;

    static constexpr const char* exec_info_call = "clSetKernelExecInfo";

    /// The launcher, and what only `clone` needs.
    struct state;

    kernel(cl_kernel created, const program& prog);

    void load_state();

    [[nodiscard]] state& get_state() const noexcept;

    /// The raw handle. Throws unless it has this parameter: see quirk::argument_index_is_unchecked.
    [[nodiscard]] cl_kernel with_parameter(cl_uint index) const;

    void apply(const detail::exec_setting& setting) const;

    std::shared_ptr<detail::launcher> launcher_;
    std::exception_ptr why_missing_; ///< Of a bound kernel that the devices do not have.
};

/// @cond
inline detail::launcher& detail::launcher_of(const kernel& code) {
    if (!code) [[unlikely]] {
        fail_empty_kernel(code.why_missing_);
    }
    return *code.launcher_;
}
/// @endcond

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_KERNELS)
#include <clpp/detail/kernel/kernel.ipp>
#endif
