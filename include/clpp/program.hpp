/// @file
/// Programs: device code, from source to executable.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/info/object.hpp>
#include <clpp/detail/program/program_parameters.hpp>
#include <clpp/error.hpp>
#include <clpp/source.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp {

class kernel;
class program;

namespace detail {

class cache_store;
class parameter_resolver;
struct build_target;
struct compiler_job;
struct program_state;

inline auto build_getter(const handle<program, cl_program>& prog, const device& dev) {
    constexpr const char* call = "clGetProgramBuildInfo";
    return bind_getter(clGetProgramBuildInfo, raw(prog, call), raw(dev, call));
}

/// For `get_info_as`.
inline auto getter_for(program_build_info /*family*/, const handle<program, cl_program>& prog,
                       const device& dev) {
    return build_getter(prog, dev);
}

/// NULL unless clpp has built the program from a whole source.
parameter_resolver* resolver_of(const program& prog) noexcept;

} // namespace detail

/// Device code for the devices of a context.
class program : public detail::object<program, cl_program, program_info> {
public:
    /// An empty handle.
    program() = default;

    /// A program from OpenCL C text, not yet built.
    ///
    /// @param ctx The context whose devices will run it.
    /// @param text UTF-8, which the driver gets as it is.
    /// @throws argument_error if `ctx` is empty, or if the text goes on after a NUL.
    ///
    /// @code{.cpp}
    /// clpp::program prog{ctx, "kernel void clear(global int* x) { x[get_global_id(0)] = 0; }"};
    /// const clpp::kernel clear{prog.build(), "clear"};
    /// @endcode
    program(const context& ctx, std::string_view text);

    /// A program from a source or a braced list of them, not yet built.
    program(const context& ctx, const source& code);

    /// A program from the bytes of a binary for `dev`, not yet built. Drivers trust a binary
    /// blindly: `program_cache` is the safe way to keep one.
    template <detail::raw_data Bytes>
    [[nodiscard]] static program from_binary(const context& ctx, const device& dev,
                                             const Bytes& binary) {
        return from_binaries(ctx, dev, std::span<const Bytes>{&binary, 1});
    }

    /// The same for several devices, with a binary each, as `CL_PROGRAM_BINARIES` gives them. A
    /// device whose binary is empty is left out.
    template <std::ranges::sized_range Binaries>
        requires detail::raw_data<std::ranges::range_value_t<Binaries>> &&
                 detail::not_a_temporary<std::ranges::range_reference_t<const Binaries>>
    [[nodiscard]] static program from_binaries(const context& ctx, detail::device_list devices,
                                               const Binaries& binaries) {
        std::vector<std::string_view> views;
        views.reserve(std::ranges::size(binaries));
        for (const auto& binary : binaries) {
            views.push_back(detail::as_chars(binary));
        }
        return from_binary_views(ctx, devices, views);
    }

    /// A program from the bytes or words of a SPIR-V module, not yet built. Throws
    /// `unsupported_error` if no device of the context takes SPIR-V.
    template <detail::raw_data Module>
    [[nodiscard]] static program from_il(const context& ctx, const Module& spirv) {
        return from_il_with(detail::core_il_call(), ctx, detail::as_chars(spirv));
    }

    /// A program of the kernels that are built into `devices`, with semicolons between their names.
    /// It needs no build.
    [[nodiscard]] static program
    from_built_in_kernels(const context& ctx, detail::device_list devices, std::string_view names);

    /// Sets a specialization constant of a program from SPIR-V for the builds that follow.
    template <detail::number Number>
    program& specialize(cl_uint id, Number value) & {
        specialize_with(detail::core_specialization_call(), id, &value, sizeof value);
        return *this;
    }

    /// The same, on a temporary.
    template <detail::number Number>
    program specialize(cl_uint id, Number value) && {
        return std::move(specialize(id, value));
    }

    /// Builds for all of the program's devices. If the build needs another text, as when an
    /// `include_dir` supplies a file, this handle changes to a new `cl_program`.
    ///
    /// @param options A `build_options`, or the driver's options as text.
    /// @throws build_error with the compiler's log, which has your file names and lines.
    ///
    /// @code{.cpp}
    /// try {
    ///     clpp::program{ctx, "kernel void k(global T* x) { *x = 1; }"}.build("-DT=float");
    /// } catch (const clpp::build_error& failure) {
    ///     std::cerr << failure.log();
    /// }
    /// @endcode
    program& build(const build_options& options = {}) &;

    /// The same, on a temporary.
    program build(const build_options& options = {}) && { return std::move(build(options)); }

    /// Builds for one device, or for a braced list or a range of them.
    program& build_for(detail::device_list devices, const build_options& options = {}) &;

    /// The same, on a temporary.
    program build_for(detail::device_list devices, const build_options& options = {}) && {
        return std::move(build_for(devices, options));
    }

    /// Compiles for `link`. The text may include each of `headers` by its `name()`.
    program& compile(const build_options& options = {}, detail::list_of<source> headers = {}) &;

    /// The same, on a temporary.
    program compile(const build_options& options = {}, detail::list_of<source> headers = {}) && {
        return std::move(compile(options, headers));
    }

    /// Compiles for some of the devices. A link is for the devices of its first input.
    program& compile_for(detail::device_list devices, const build_options& options = {},
                         detail::list_of<source> headers = {}) &;

    /// The same, on a temporary.
    program compile_for(detail::device_list devices, const build_options& options = {},
                        detail::list_of<source> headers = {}) && {
        return std::move(compile_for(devices, options, headers));
    }

    /// Links compiled programs and libraries into a built program. Throws `build_error`.
    [[nodiscard]] static program link(detail::list_of<program> inputs,
                                      const build_options& options = {});

    /// Links compiled programs and libraries into a library, for a later `link`.
    [[nodiscard]] static program link_library(detail::list_of<program> inputs,
                                              const build_options& options = {});

    /// What the compiler or linker said last, such as warnings, with your file names and lines.
    [[nodiscard]] std::string build_log() const;

    /// The names of the kernels of a built program.
    [[nodiscard]] std::vector<std::string> kernel_names() const;

    /// All kernels of a built program, in the order of `kernel_names()`.
    [[nodiscard]] std::vector<kernel> kernels() const; // Defined with the class kernel.

    /// The answer to the query `Name`. Binaries and their sizes are in the order of
    /// `CL_PROGRAM_DEVICES`, and empty for a device that the program was not built for.
    template <auto Name>
        requires query_of<Name, program_info>
    [[nodiscard]] info_t<program_info, Name> get_info() const {
        return paired<Name>(object::get_info<Name>());
    }

    /// Like `get_info`, but `std::nullopt` where the query is unsupported.
    template <auto Name>
        requires query_of<Name, program_info>
    [[nodiscard]] std::optional<info_t<program_info, Name>> try_get_info() const {
        auto answer = object::try_get_info<Name>();
        if (answer) {
            answer = paired<Name>(std::move(*answer));
        }
        return answer;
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
    friend detail::handle<program, cl_program>;
    friend detail::cache_store;
    friend detail::parameter_resolver* detail::resolver_of(const program&) noexcept;

    void load_state();

    static program from_binary_views(const context& ctx, detail::device_list devices,
                                     const std::vector<std::string_view>& binaries);
    static program from_il_with(detail::il_call create, const context& ctx, std::string_view il);
    void specialize_with(detail::specialization_call set, cl_uint id, const void* value,
                         std::size_t size) const;

    program& compile_with(detail::compiler_job&& job, const build_options& options,
                          detail::list_of<source> headers);
    CLPP_DETAIL_COLD program& run(const detail::compiler_job& job, const build_options& options);
    CLPP_DETAIL_COLD static detail::build_target use_text(program& prog, std::string text);

    /// If the driver has `listed` binaries for only some of the devices: for each device, the index
    /// of its binary, or `listed` if it has none. Otherwise nothing.
    [[nodiscard]] std::vector<std::size_t> places_of_binaries(std::size_t listed) const;

    /// `answer`, with one element for each device if it lists binaries or their sizes.
    template <auto Name, std::movable Answer>
    [[nodiscard]] Answer paired(Answer answer) const {
        if constexpr (static_cast<cl_uint>(Name) == CL_PROGRAM_BINARIES ||
                      static_cast<cl_uint>(Name) == CL_PROGRAM_BINARY_SIZES) {
            const std::vector<std::size_t> places = places_of_binaries(answer.size());
            Answer spread(places.size());
            for (std::size_t i = 0; i < places.size(); ++i) {
                if (places[i] < answer.size()) {
                    spread[i] = std::move(answer[places[i]]);
                }
            }
            if (!places.empty()) {
                return spread;
            }
        }
        return answer;
    }

    std::shared_ptr<detail::program_state> state_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_PROGRAMS)
#include <clpp/detail/program/program.ipp>
#endif
