/// @file
/// Programs: device code, from source to executable.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/shared.hpp>
#include <clpp/detail/text.hpp>
#include <clpp/error.hpp>
#include <clpp/info/query.hpp>
#include <clpp/kernel/signature.hpp>
#include <clpp/source.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

struct program_state {
    /// For a program made from a binary, of which some drivers cannot describe the kernels.
    std::vector<signature> signatures;
};

inline auto build_getter(const handle<program, cl_program>& prog, const device& dev) {
    constexpr const char* call = "clGetProgramBuildInfo";
    return bind_getter(clGetProgramBuildInfo, raw(prog, call), raw(dev, call));
}

} // namespace detail

/// Device code for the devices of a context.
class program : public detail::object<program, cl_program, program_info> {
public:
    /// An empty handle.
    program() = default;

    /// A program from OpenCL C text, not yet built.
    program(const context& ctx, std::string_view text) {
        constexpr const char* call = "clCreateProgramWithSource";
        const char* start = text.empty() ? "\n" : text.data();
        const std::size_t length = text.size();
        cl_int status = CL_SUCCESS;
        reset(clCreateProgramWithSource(detail::raw(ctx, call), 1, &start, &length, &status));
        check(status, call);
    }

    /// A program from a loaded file, not yet built.
    program(const context& ctx, const source& code) : program{ctx, code.text()} {}

    /// Builds for all of the program's devices. Throws `build_error` with the compiler's log.
    program& build(std::string_view options = {}) & {
        const std::string all =
            detail::concat({options, options.empty() ? "" : " ", "-cl-kernel-arg-info"});
        const cl_int status = clBuildProgram(detail::raw(*this, "clBuildProgram"), 0, nullptr,
                                             all.c_str(), nullptr, nullptr);
        if (status != CL_SUCCESS) {
            std::string log;
            for (const device& dev : get_info<CL_PROGRAM_DEVICES>()) {
                log += get_build_info<CL_PROGRAM_BUILD_LOG>(dev);
            }
            throw build_error{
                status,
                detail::describe_error(status, "clBuildProgram", {"options \"", all, "\"\n", log}),
                log};
        }
        return *this;
    }

    /// The same, on a temporary.
    program build(std::string_view options = {}) && { return std::move(build(options)); }

    /// The names of the kernels of a built program.
    [[nodiscard]] std::vector<std::string> kernel_names() const {
        return detail::split(get_info<CL_PROGRAM_KERNEL_NAMES>(), ';');
    }

    /// The answer to a query of the build for `dev`, such as `CL_PROGRAM_BUILD_LOG`.
    template <auto Name>
        requires query_of<Name, program_build_info>
    [[nodiscard]] info_t<program_build_info, Name> get_build_info(const device& dev) const {
        return detail::query<program_build_info, Name>(detail::build_getter(*this, dev));
    }

    /// Like `get_build_info`, but `std::nullopt` where the query is unsupported.
    template <auto Name>
        requires query_of<Name, program_build_info>
    [[nodiscard]] std::optional<info_t<program_build_info, Name>>
    try_get_build_info(const device& dev) const {
        return detail::try_query<program_build_info, Name>(detail::build_getter(*this, dev));
    }

private:
    friend detail::access;

    detail::shared<detail::program_state> state_;
};

} // namespace clpp
