/// @file
/// Programs: device code, from source to executable.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/info/object.hpp>
#include <clpp/detail/kernel/signature.hpp>
#include <clpp/detail/lazy.hpp>
#include <clpp/detail/program/build_calls.hpp>
#include <clpp/detail/program/creation.hpp>
#include <clpp/detail/shared.hpp>
#include <clpp/error.hpp>
#include <clpp/source.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp {

class kernel;

namespace detail {

struct program_state {
    /// For a program from the cache: what its binary does not remember.
    std::vector<signature> signatures;
    std::string log;
    /// Where the driver must search for the includes that clpp cannot follow.
    std::vector<std::string> search;
    /// The text as it was before the include folders of a build were put to use.
    std::string unexpanded;
    device_ids built_for;
};

inline auto build_getter(const handle<program, cl_program>& prog, const device& dev) {
    constexpr const char* call = "clGetProgramBuildInfo";
    return bind_getter(clGetProgramBuildInfo, raw(prog, call), raw(dev, call));
}

/// For `get_info_as`.
inline auto getter_for(program_build_info /*family*/, const handle<program, cl_program>& prog,
                       const device& dev) {
    return build_getter(prog, dev);
}

/// The kernels' parameters, for a program from the cache, whose binary may have lost them.
inline std::span<const signature> remembered_signatures(const program& prog) noexcept;

/// A parameter that takes a braced list or a contiguous range.
template <class T>
struct list_of {
    list_of() = default;
    // NOLINTBEGIN(*-explicit-*)
    list_of(std::initializer_list<T> several) noexcept : list_of{several.begin(), several.size()} {}
    template <range_of<T> Range>
    list_of(const Range& several) noexcept : list_of{std::data(several), std::size(several)} {}
    // NOLINTEND(*-explicit-*)
    list_of(const T* start, std::size_t count) noexcept : first{start}, size{count} {}

    [[nodiscard]] const T* begin() const noexcept { return first; }
    [[nodiscard]] const T* end() const noexcept { return first + size; }

    const T* first = nullptr;
    std::size_t size = 0;
};

} // namespace detail

/// Device code for the devices of a context.
class program : public detail::object<program, cl_program, program_info> {
public:
    /// An empty handle.
    program() = default;

    /// A program from OpenCL C text, not yet built.
    program(const context& ctx, std::string_view text)
        : object{detail::create_from_text(detail::raw(ctx, "clCreateProgramWithSource"), text)} {
        load_state();
    }

    /// A program from a source or a braced list of them, not yet built.
    CLPP_DETAIL_LAZY
    program(const context& ctx, const source& code) : program{ctx, code.text()} {
        state_->search = detail::access::state(code);
    }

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
        return adopt(detail::create_from_binaries(ctx, devices, binaries));
    }

    /// A program from the bytes or words of a SPIR-V module, not yet built. Throws
    /// `unsupported_error` if no device of the context takes SPIR-V.
    template <detail::raw_data Module>
    [[nodiscard]] static program from_il(const context& ctx, const Module& spirv) {
        return adopt(detail::create_from_il(ctx, detail::as_chars(spirv)));
    }

    /// A program of the kernels that are built into `devices`, with semicolons between their names.
    /// It needs no build.
    CLPP_DETAIL_LAZY
    [[nodiscard]] static program
    from_built_in_kernels(const context& ctx, detail::device_list devices, std::string_view names) {
        program made = adopt(detail::create_from_built_ins(ctx, devices, names));
        // PoCL demands the build that the specification forbids.
        return detail::is_pocl(devices[0]) ? std::move(made).build() : made;
    }

    /// Sets a specialization constant of a program from SPIR-V for the builds that follow.
    template <detail::number Number>
    program& specialize(cl_uint id, Number value) & {
        detail::set_specialization(detail::raw(*this, "clSetProgramSpecializationConstant"), id,
                                   &value, sizeof value);
        return *this;
    }

    /// The same, on a temporary.
    template <detail::number Number>
    program specialize(cl_uint id, Number value) && {
        return std::move(specialize(id, value));
    }

    /// Builds for all of the program's devices. Throws `build_error` with the compiler's log.
    ///
    /// If an `include_dir` of the options supplies a file, this handle changes to a new
    /// `cl_program` whose text has that file in it.
    CLPP_DETAIL_LAZY
    program& build(const build_options& options = {}) & { return build_on({}, options); }

    /// The same, on a temporary.
    CLPP_DETAIL_LAZY
    program build(const build_options& options = {}) && { return std::move(build(options)); }

    /// Builds for one device, or for a braced list or a range of them.
    CLPP_DETAIL_LAZY
    program& build_for(detail::device_list devices, const build_options& options = {}) & {
        return build_on(choose(devices, build_call), options);
    }

    /// The same, on a temporary.
    CLPP_DETAIL_LAZY
    program build_for(detail::device_list devices, const build_options& options = {}) && {
        return std::move(build_for(devices, options));
    }

    /// Compiles for `link`. The text may include each of `headers` by its `name()`.
    CLPP_DETAIL_LAZY
    program& compile(const build_options& options = {}, detail::list_of<source> headers = {}) & {
        return compile_on({}, options, headers);
    }

    /// The same, on a temporary.
    CLPP_DETAIL_LAZY
    program compile(const build_options& options = {}, detail::list_of<source> headers = {}) && {
        return std::move(compile(options, headers));
    }

    /// Compiles for some of the devices. A link is for the devices of its first input.
    CLPP_DETAIL_LAZY
    program& compile_for(detail::device_list devices, const build_options& options = {},
                         detail::list_of<source> headers = {}) & {
        return compile_on(choose(devices, compile_call), options, headers);
    }

    /// The same, on a temporary.
    CLPP_DETAIL_LAZY
    program compile_for(detail::device_list devices, const build_options& options = {},
                        detail::list_of<source> headers = {}) && {
        return std::move(compile_for(devices, options, headers));
    }

    /// Links compiled programs and libraries into a built program. Throws `build_error`.
    CLPP_DETAIL_LAZY
    [[nodiscard]] static program link(detail::list_of<program> inputs,
                                      const build_options& options = {}) {
        return link_with(inputs, detail::driver_options(options));
    }

    /// Links compiled programs and libraries into a library, for a later `link`.
    CLPP_DETAIL_LAZY
    [[nodiscard]] static program link_library(detail::list_of<program> inputs,
                                              const build_options& options = {}) {
        return link(inputs, build_options{options}.flag("-create-library"));
    }

    /// What the compiler or linker said last, such as warnings, with your file names and lines.
    CLPP_DETAIL_LAZY
    [[nodiscard]] std::string build_log() const {
        cl_program self = detail::raw(*this, "clGetProgramBuildInfo");
        return state_->log.empty() ? detail::collect_logs(self, state_->built_for) : state_->log;
    }

    /// The names of the kernels of a built program.
    [[nodiscard]] std::vector<std::string> kernel_names() const {
        return detail::split(object::get_info<CL_PROGRAM_KERNEL_NAMES>(), ';');
    }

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
    friend detail::access;

    static constexpr const char* build_call = "clBuildProgram";
    static constexpr const char* compile_call = "clCompileProgram";

    void load_state() { state_ = detail::shared<detail::program_state>::make(); }

    [[nodiscard]] std::vector<device> devices() const {
        return object::get_info<CL_PROGRAM_DEVICES>();
    }

    [[nodiscard]] cl_context owner() const {
        return detail::query_raw<cl_context>(get(), program_info::context);
    }

    CLPP_DETAIL_LAZY
    detail::device_ids choose(detail::device_list chosen, const char* call) const {
        detail::raw(*this, call);
        return detail::choose_devices(chosen, devices(), call, "program");
    }

    /// Puts the options' include folders to use, and returns the options for the driver.
    CLPP_DETAIL_LAZY
    CLPP_DETAIL_COLD std::string prepare(const build_options& options, const char* call) {
        detail::raw(*this, call);
        const detail::option_state& given = detail::access::state(options);
        std::vector<std::string> search = state_->search;
        if (given.include != nullptr) {
            const bool was_expanded = !state_->unexpanded.empty();
            std::string text =
                was_expanded ? state_->unexpanded
                             : detail::text_or_nothing(detail::getter_of(get()), CL_PROGRAM_SOURCE);
            const detail::expansion expanded = given.include(given.include_dirs, text, call);
            if (was_expanded || !expanded.files.empty()) {
                change_text(expanded.text, std::move(text));
            }
            for (std::size_t i = 0; expanded.needs_search && i < given.include_dirs.size(); ++i) {
                detail::add_once(search, given.include_dirs[i]);
            }
        } else if (!state_->unexpanded.empty()) {
            change_text(state_->unexpanded, {});
        }
        return detail::driver_options(options, search);
    }

    CLPP_DETAIL_LAZY
    CLPP_DETAIL_COLD void change_text(std::string_view text, std::string unexpanded) {
        program changed = adopt(detail::create_from_text(owner(), text));
        changed.state_->search = state_->search;
        changed.state_->unexpanded = std::move(unexpanded);
        *this = std::move(changed);
    }

    /// Builds or compiles with `attempt()`, which reads `options` and returns the driver's status.
    CLPP_DETAIL_COLD program& run(const char* call, detail::device_ids& chosen,
                                  std::string& options, const std::invocable auto& attempt) {
        for (cl_int status = attempt(); status != CL_SUCCESS; status = attempt()) {
            const std::string log = detail::collect_logs(get(), chosen);
            if (!detail::chokes_on_argument_info(log) || !detail::drop_argument_info(options)) {
                detail::fail_build(status, call, chosen, devices(), options, log);
            }
        }
        state_->built_for = std::move(chosen);
        return *this;
    }

    CLPP_DETAIL_LAZY
    CLPP_DETAIL_COLD program& build_on(detail::device_ids chosen, const build_options& options) {
        std::string all = prepare(options, build_call);
        return run(build_call, chosen, all, [&] {
            return clBuildProgram(get(), chosen.size(), chosen.data(), all.c_str(), nullptr,
                                  nullptr);
        });
    }

    template <class Program = program, class Raw = cl_program, class Char = char> // To be lazy.
    program& compile_on(detail::device_ids chosen, const build_options& options,
                        detail::list_of<source> headers) {
        std::string all = prepare(options, compile_call);
        std::vector<Program> held;
        std::vector<Raw> texts;
        std::vector<const Char*> names;
        for (const source& header : headers) {
            held.push_back(adopt(detail::create_from_text(owner(), header.text())));
            texts.push_back(held.back().get());
            names.push_back(header.name().c_str());
        }
        return run(compile_call, chosen, all, [&] {
            return clCompileProgram(get(), chosen.size(), chosen.data(), all.c_str(),
                                    static_cast<cl_uint>(texts.size()),
                                    texts.empty() ? nullptr : texts.data(),
                                    names.empty() ? nullptr : names.data(), nullptr, nullptr);
        });
    }

    template <class Raw = cl_program> // To be lazy.
    static program link_with(detail::list_of<program> inputs, std::string options) {
        constexpr const char* call = "clLinkProgram";
        if (inputs.size == 0) {
            detail::fail<argument_error>(CL_INVALID_VALUE, call, {"there is nothing to link"});
        }
        const program& first = *inputs.first;
        std::vector<Raw> raws;
        for (const program& input : inputs) {
            raws.push_back(detail::raw(input, call));
            detail::require_context(first.owner(), input.owner(), call, "program");
        }
        const detail::device_ids& chosen = first.state_->built_for;
        cl_int status = CL_SUCCESS;
        program linked = adopt(detail::link_programs(first.owner(), chosen, options, raws, status));
        if (status != CL_SUCCESS) {
            const std::vector<device> all = first.devices();
            detail::fail_build(status, call, chosen, all, options,
                               linked ? detail::collect_logs(linked.get(), chosen)
                               : detail::is_pocl(all.at(0))
                                   ? detail::relink_for_log(first.owner(), chosen, options, raws)
                                   : "");
        }
        linked.state_->built_for = chosen;
        return linked;
    }

    /// PoCL 3.1 lists binaries only for the devices that were built for, in the build's order.
    template <auto Name, class Answer>
    [[nodiscard]] Answer paired(Answer answer) const {
        if constexpr (static_cast<cl_uint>(Name) == CL_PROGRAM_BINARIES ||
                      static_cast<cl_uint>(Name) == CL_PROGRAM_BINARY_SIZES) {
            const std::vector<cl_device_id>& built = state_->built_for.ids;
            const std::vector<device> all = devices();
            if (answer.size() < all.size() && answer.size() == built.size()) {
                Answer spread(all.size());
                for (std::size_t to = 0; to < all.size(); ++to) {
                    for (std::size_t from = 0; from < built.size(); ++from) {
                        if (built[from] == all[to].get()) {
                            spread[to] = std::move(answer[from]);
                        }
                    }
                }
                return spread;
            }
        }
        return answer;
    }

    detail::shared<detail::program_state> state_;
};

inline std::span<const detail::signature>
detail::remembered_signatures(const program& prog) noexcept {
    const auto& state = access::state(prog);
    return state ? state->signatures : std::span<const signature>{};
}

} // namespace clpp
