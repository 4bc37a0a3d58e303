#pragma once

#include <clpp/detail/program/creation.ipp>
#include <clpp/detail/program/type_probe.hpp>

namespace clpp::detail {

inline constexpr const char* probe_call = "clpp::build_options::resolve_types";

/// An answer is split over the three sides of a work-group, because drivers keep each side in few
/// bits.
inline constexpr std::uint32_t probe_base = 2048;

/// A kernel that is made only to be queried. `raw` is NULL if the driver cannot make it.
struct queried_kernel {
    queried_kernel(cl_program prog, const std::string& name) noexcept
        : raw{clCreateKernel(prog, name.c_str(), &status)} {}
    queried_kernel(const queried_kernel&) = delete;
    queried_kernel& operator=(const queried_kernel&) = delete;
    ~queried_kernel() {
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
    std::string unmasked = "\n"; // Undoes macros such as `#define float double`.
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

class program_reference : public handle<program_reference, cl_program> {
public:
    program_reference() = default;
};

/// Builds the program's text again, with `before` and `after` around it. Throws `build_error`.
inline program_reference build_between(std::string_view before, const driver_input& built,
                                       std::string_view after) {
    std::string_view text = built.text;
    take_prefix(text, utf8_mark);
    // The user has seen the warnings once. A pragma hides them: see quirk::option_w_is_permanent.
    constexpr std::string_view quiet = "#pragma clang diagnostic ignored \"-Weverything\"\n";
    program_reference again = program_reference::adopt(
        create_from_text(built.context, concat({quiet, before, "#line 1\n", text, after})));
    compiler_job{.devices = built.devices}.run(again.get(), built.options);
    return again;
}

/// No code is made for an internal kernel that nothing calls. Unlike a static function, it may
/// still have local variables and attributes.
inline constexpr std::string_view internal_kernel = "__attribute__((internal_linkage)) __kernel";

CLPP_DETAIL_BODY std::string probe_kernels(const probe_questions& questions) {
    std::string text = concat({"\n\n#undef __kernel\n", questions.preamble, "\n"});
    std::size_t index = 0;
    const auto ask = [&](pieces expression) {
        const std::string value = concat({"(unsigned)(", concat(expression), ")"});
        append(text, {"__kernel __attribute__((reqd_work_group_size(1 + ", value, " % ", probe_base,
                      ", 1 + ", value, " / ", probe_base, " % ", probe_base, ", 1 + ", value, " / ",
                      probe_base * probe_base, "))) void clpp_probe_", index++,
                      "(__global char* clpp_unused) {}\n"});
    };
    for (const std::string& expression : questions.expressions) {
        ask({expression});
    }
    text += questions.types.empty() ? "" : number_test();
    for (const std::string& type : questions.types) {
        ask({"sizeof(", type, ")"});
        ask({"__alignof__(", type, ") * 256 + CLPP_NUMBER(", type, ")"});
    }
    return text;
}

CLPP_DETAIL_BODY std::uint32_t read_value(cl_program built, cl_device_id device,
                                          std::size_t index) {
    const queried_kernel asked{built, concat({"clpp_probe_", index})};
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

CLPP_DETAIL_BODY data_type read_type(cl_program built, cl_device_id device,
                                     const probe_questions& questions, std::size_t index) {
    const std::size_t first = questions.expressions.size() + (2 * index);
    const std::uint32_t rest = read_value(built, device, first + 1);
    if (const std::uint32_t code = rest % 256; code != 0) {
        const scalar_name& known = scalar_names.at(code / 17);
        return {known.kind, known.size, code % 17};
    }
    return {.scalar_size = read_value(built, device, first), .alignment = rest / 256};
}

/// The source, built with the kernels that answer the questions. Throws `build_error`.
inline program_reference build_probe(const driver_input& built, const probe_questions& questions) {
    const std::string kernels = probe_kernels(questions);
    try { // Making no code for the source's own kernels saves most of the time.
        return build_between(
            concat({"#define __kernel ", internal_kernel, "\n#define kernel __kernel\n"}), built,
            kernels);
    } catch (const build_error&) {
        return build_between("", built, kernels);
    }
}

CLPP_DETAIL_BODY std::vector<signature> read_signatures(cl_program built) {
    std::vector<signature> all;
    // See quirk::no_kernel_names_without_kernels.
    if (query<program_info, CL_PROGRAM_NUM_KERNELS>(getter_of(built)) == 0) {
        return all;
    }
    for (const std::string& kernel_name :
         split(query<program_info, CL_PROGRAM_KERNEL_NAMES>(getter_of(built)), ';')) {
        const queried_kernel code{built, kernel_name};
        if (code.status != CL_INVALID_KERNEL_NAME) { // See quirk::undefined_functions_fail_late.
            check(code.status, "clCreateKernel");
            all.push_back(read_signature(code.raw));
        }
    }
    return all;
}

CLPP_DETAIL_BODY std::vector<signature> recover_signatures(const driver_input& built,
                                                           const std::vector<signature>& bare) {
    std::string declarations;
    for (const signature& one : bare) {
        if (one.parameters.empty()) {
            append(declarations, {internal_kernel, " void ", one.kernel_name, "(void);\n"});
        }
    }
    return declarations.empty() ? bare
                                : read_signatures(build_between(declarations, built, "").get());
}

/// Throws `build_error`.
inline void find_meanings(const driver_input& built, std::span<named_type> types) {
    probe_questions questions;
    for (const named_type& type : types) {
        const std::string& name = type.name;
        questions.types.push_back(name);
        // The source may define a macro of the type's name after the kernel.
        if (is_name_character(name.back())) {
            append(questions.preamble, {"#undef ", name.substr(name.rfind(' ') + 1), "\n"});
        }
    }
    const program_reference asked = build_probe(built, questions);
    for (cl_device_id device : built.devices) {
        for (std::size_t i = 0; i < types.size(); ++i) {
            const data_type its = read_type(asked.get(), device, questions, i);
            const bool agrees = device == built.devices.front() || types[i].meaning == its;
            types[i].meaning = agrees ? its : data_type{};
        }
    }
}

/// One struct that is only declared fails the build of all questions. So the list is halved until
/// the others are answered.
inline void find_meanings_by_halves(const driver_input& built, std::span<named_type> types) {
    if (types.size() < 2) {
        return;
    }
    for (const auto part : {types.first(types.size() / 2), types.subspan(types.size() / 2)}) {
        try {
            find_meanings(built, part);
        } catch (const build_error&) {
            find_meanings_by_halves(built, part);
        }
    }
}

CLPP_DETAIL_BODY std::vector<named_type> resolve_types(const driver_input& built,
                                                       const std::vector<signature>& kernels) {
    std::vector<named_type> types;
    std::string listed = ";";
    for (const signature& kernel : kernels) {
        for (const parameter& one : kernel.parameters) {
            if (const std::string_view name = own_type_name(one);
                !name.empty() && listed.find(concat({";", name, ";"})) == std::string::npos) {
                append(listed, {name, ";"});
                types.push_back({std::string{name}, {}});
            }
        }
    }
    resolve_each(built, types);
    return types;
}

CLPP_DETAIL_BODY void resolve_each(const driver_input& built, std::vector<named_type>& types) {
    try {
        if (!types.empty()) {
            find_meanings(built, types);
        }
    } catch (const build_error&) {
        build_probe(built, {.types = {"int"}}); // This throws if no type is at fault.
        find_meanings_by_halves(built, types);
    }
}

} // namespace clpp::detail
