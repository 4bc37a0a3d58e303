#pragma once

#include <clpp/detail/kernel/signature.hpp>
#include <clpp/detail/program/creation.hpp>
#include <clpp/detail/program/file_build.hpp>
#include <clpp/detail/program/type_probe.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

inline constexpr const char* probe_call = "clpp::build_options::resolve_types";

/// An answer is written in three digits, as drivers keep a work-group's sides in few bits.
inline constexpr std::uint32_t probe_base = 2048;

/// A kernel that is only asked about. `raw` is NULL if the driver cannot make it.
struct passing_kernel {
    passing_kernel(cl_program prog, const std::string& name) noexcept
        : raw{clCreateKernel(prog, name.c_str(), &status)} {}
    passing_kernel(const passing_kernel&) = delete;
    passing_kernel& operator=(const passing_kernel&) = delete;
    ~passing_kernel() {
        if (raw != nullptr) {
            clReleaseKernel(raw);
        }
    }

    cl_int status = CL_SUCCESS;
    cl_kernel raw;
};

/// An expression for a type's kind: 0, or 17 times its place in `scalar_names` plus its lanes.
inline std::string number_test() {
    // Where a device lacks half or double, their names do not compile.
    std::string text = R"(
#ifdef __cplusplus
#define CLPP_SAME __is_same
#else
#define CLPP_SAME __builtin_types_compatible_p
#endif
#define CLPP_LANES(T, S, n) (CLPP_SAME(T, S##2) ? n + 2 : CLPP_SAME(T, S##3) ? n + 3 : \
    CLPP_SAME(T, S##4) ? n + 4 : CLPP_SAME(T, S##8) ? n + 8 : CLPP_SAME(T, S##16) ? n + 16 : \
    CLPP_SAME(T, S) ? n + 1 : 0)
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CLPP_LANES_half CLPP_LANES
#else
#define CLPP_LANES_half(T, S, n) (CLPP_SAME(T, S) ? n + 1 : 0)
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CLPP_LANES_double CLPP_LANES
#else
#define CLPP_LANES_double(T, S, n) 0
#endif
#define CLPP_NUMBER(T) (CLPP_SAME(T, signed char))";
    std::string unmasked = "\n"; // As after `#define float double`.
    std::size_t code = 0;
    for (const scalar_name& known : scalar_names) {
        const bool is_optional = known.name == "half" || known.name == "double";
        append(text, {" + CLPP_LANES", is_optional ? "_" : "", is_optional ? known.name : "",
                      "(T, ", known.name, ", ", code, ")"});
        for (const char* const lanes : {"", "2", "3", "4", "8", "16"}) {
            append(unmasked, {"#undef ", known.name, lanes, "\n"});
        }
        code += 17;
    }
    return concat({unmasked, text, ")\n"});
}

/// The source, built with the kernels that answer the questions.
class probe_program final : rebuildable {
public:
    probe_program(cl_context ctx, std::vector<cl_device_id> devices, const source_state& code,
                  build_settings settings, const probe_questions& questions)
        : context_{ctx}, job_{.devices = std::move(devices)}, settings_{std::move(settings)},
          questions_{questions} {
        settings_.text += " -w";
        try {
            // No code is made for an internal kernel that nothing calls, which saves most of the
            // time. Unlike a static function, it may still have local variables and attributes.
            build("#define __kernel __attribute__((internal_linkage)) __kernel\n"
                  "#define kernel __kernel\n",
                  code);
        } catch (const build_error&) {
            build("", code);
        }
    }

    [[nodiscard]] probe_answers answers(cl_device_id device) const {
        probe_answers found;
        std::size_t index = 0;
        while (index < questions_.expressions.size()) {
            found.values.push_back(answer(device, index++));
        }
        while (found.types.size() < questions_.types.size()) {
            const std::uint32_t size = answer(device, index++);
            const std::uint32_t rest = answer(device, index++);
            const std::uint32_t code = rest % 256;
            if (code == 0) {
                found.types.push_back({.scalar_size = size, .alignment = rest / 256});
            } else {
                const scalar_name& known = scalar_names.at(code / 17);
                found.types.push_back({known.kind, known.size, code % 17});
            }
        }
        return found;
    }

private:
    class program_reference : public handle<program_reference, cl_program> {
    public:
        program_reference() = default;
    };

    build_target use_text(std::string text) override {
        raw_ = program_reference::adopt(create_from_text(context_, text));
        return {raw_.get(), *state_};
    }

    [[nodiscard]] std::string kernels() const {
        std::string text = concat({"\n\n#undef __kernel\n", questions_.preamble, "\n"});
        std::size_t index = 0;
        const auto ask = [&](pieces expression) {
            const std::string value = concat({"(unsigned)(", concat(expression), ")"});
            append(text, {"__kernel __attribute__((reqd_work_group_size(1 + ", value, " % ",
                          probe_base, ", 1 + ", value, " / ", probe_base, " % ", probe_base,
                          ", 1 + ", value, " / ", probe_base * probe_base, "))) void clpp_probe_",
                          index++, "(__global char* clpp_unused) {}\n"});
        };
        for (const std::string& expression : questions_.expressions) {
            ask({expression});
        }
        text += questions_.types.empty() ? "" : number_test();
        for (const std::string& type : questions_.types) {
            ask({"sizeof(", type, ")"});
            ask({"__alignof__(", type, ") * 256 + CLPP_NUMBER(", type, ")"});
        }
        return text;
    }

    void build(std::string_view before, const source_state& code) {
        source_state whole;
        if (code.parts.empty()) {
            std::string_view text = code.text;
            take_prefix(text, "\xEF\xBB\xBF");
            whole.text = concat({before, "#line 1\n", take_until(text, '\0'), kernels()});
        } else {
            joiner parts;
            parts.add(assemble({"<probe>", before}, probe_call));
            parts.add(code);
            parts.add(assemble({"<probe>", kernels()}, probe_call));
            whole = std::move(parts).finish();
        }
        if (whole.parts.empty() && settings_.builder == nullptr) {
            job_.run(use_text(std::move(whole.text)).raw, driver_options(settings_));
        } else {
            // With a source and devices given, the build asks nothing of a cl_program before it.
            state_->code = share(std::move(whole));
            build_with_files({*this, nullptr, state_, job_, settings_});
        }
    }

    [[nodiscard]] std::uint32_t answer(cl_device_id device, std::size_t index) const {
        const passing_kernel asked{raw_.get(), concat({"clpp_probe_", index})};
        check(asked.status, "clCreateKernel");
        const auto digits = query<kernel_work_group_info, CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(
            bind_getter(clGetKernelWorkGroupInfo, asked.raw, device));
        if (digits[0] == 0) {
            fail_unsupported(clpp::device::retain(device), probe_call,
                             "telling a kernel's required work-group size");
        }
        return static_cast<std::uint32_t>(
            digits[0] - 1 + (probe_base * (digits[1] - 1 + (probe_base * (digits[2] - 1)))));
    }

    cl_context context_;
    compiler_job job_;
    build_settings settings_;
    const probe_questions& questions_;
    program_reference raw_;
    std::shared_ptr<program_state> state_ = std::make_shared<program_state>();
};

CLPP_DETAIL_BODY std::vector<probe_answers> probe(const context& ctx, const source& code,
                                                  const build_settings& settings,
                                                  const probe_questions& questions) {
    cl_context owner = raw(ctx, probe_call);
    const std::vector<device> members = ctx.devices();
    const std::vector<cl_device_id> devices = raw_devices(as_span(members), probe_call);
    const probe_program built{owner, devices, *contents_of(code), settings, questions};
    std::vector<probe_answers> all;
    all.reserve(devices.size());
    for (cl_device_id device : devices) {
        all.push_back(built.answers(device));
    }
    return all;
}

/// The types that the kernels' signatures name, but OpenCL C does not define.
inline std::vector<std::string> own_type_names(cl_program prog) {
    std::set<std::string> names;
    // See quirk::no_kernel_names_without_kernels.
    if (query<program_info, CL_PROGRAM_NUM_KERNELS>(getter_of(prog)) == 0) {
        return {};
    }
    for (const std::string& kernel_name :
         split(query<program_info, CL_PROGRAM_KERNEL_NAMES>(getter_of(prog)), ';')) {
        const passing_kernel code{prog, kernel_name};
        if (code.status == CL_INVALID_KERNEL_NAME) { // See quirk::undefined_functions_fail_late.
            continue;
        }
        check(code.status, "clCreateKernel");
        for (const parameter& one : read_signature(code.raw).parameters) {
            if (const std::string_view name = own_type_name(one); !name.empty()) {
                names.emplace(name);
            }
        }
    }
    return {names.begin(), names.end()};
}

/// Adds those of `names` on which the devices agree. Throws `build_error`.
inline void add_meanings(const build_request& built, const source_state& code,
                         const std::vector<std::string>& names, std::vector<named_type>& meanings) {
    probe_questions questions{.types = names};
    for (const std::string& name : names) { // A macro of that name came after the kernel.
        append(questions.preamble, {"#undef ", name.substr(name.rfind(' ') + 1), "\n"});
    }
    const std::vector<cl_device_id> devices = or_all(built.job.devices, built.raw);
    const probe_program asked{context_of(built.raw), devices, code, built.settings, questions};
    std::vector<data_type> agreed = asked.answers(devices.at(0)).types;
    for (std::size_t other = 1; other < devices.size(); ++other) {
        const std::vector<data_type> its = asked.answers(devices[other]).types;
        for (std::size_t i = 0; i < names.size(); ++i) {
            agreed[i] = agreed[i] == its[i] ? agreed[i] : data_type{};
        }
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        meanings.push_back({names[i], agreed[i]});
    }
}

/// A struct that is only declared has no size, and fails the build for all. So halves are tried.
inline void add_meanings_by_halves(const build_request& built, const source_state& code,
                                   const std::vector<std::string>& names,
                                   std::vector<named_type>& meanings) {
    if (names.size() < 2) {
        return;
    }
    using list = std::vector<std::string>;
    const auto middle = names.begin() + (std::ssize(names) / 2);
    for (const list& part : {list(names.begin(), middle), list(middle, names.end())}) {
        try {
            add_meanings(built, code, part, meanings);
        } catch (const build_error&) {
            add_meanings_by_halves(built, code, part, meanings);
        }
    }
}

CLPP_DETAIL_BODY std::vector<named_type> resolve_parameter_types(const build_request& built) {
    const source_state code =
        built.state->code
            ? *built.state->code
            : source_state{.text = try_query<program_info, CL_PROGRAM_SOURCE>(getter_of(built.raw))
                                       .value_or("")};
    if (built.job.is_compilation || (code.text.empty() && !built.state->code)) {
        fail_resolving(built.job.call());
    }
    const std::vector<std::string> names = own_type_names(built.raw);
    std::vector<named_type> meanings;
    try {
        if (!names.empty()) {
            add_meanings(built, code, names, meanings);
        }
    } catch (const build_error&) {
        // If the compiler cannot even describe an int, the user must hear that nothing is checked.
        add_meanings(built, code, {"int"}, meanings);
        add_meanings_by_halves(built, code, names, meanings);
    }
    return meanings;
}

} // namespace clpp::detail
