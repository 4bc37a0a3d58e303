#pragma once

#include <clpp/detail/kernel/argument_check.hpp>
#include <clpp/detail/program/type_probe.hpp>
#include <clpp/generated.hpp>

#include <memory>
#include <string>
#include <vector>

namespace clpp::detail {

inline constexpr const char* bind_call = "clpp_bind_kernels";

/// Each fact is compiled under this file name and its index, by which a log tells which has failed.
inline constexpr std::string_view fact_file = "clpp_bound_fact_";

inline std::string joined(std::span<const char* const> texts) {
    std::string whole;
    for (const char* const text : texts) {
        whole += text;
    }
    return whole;
}

inline source source_of(const generated::program_text& text) {
    const source file =
        embedded_files{"", text.files, text.links, text.folders}.load(text.main_file);
    return text.prologue.empty() ? file : source{source{"<options>", joined(text.prologue)}, file};
}

inline build_options options_of(const generated::program_text& text, const build_options& given) {
    build_options all = given;
    if (type_resolution& types = settings_of(all).types; types != type_resolution::at_build) {
        types = type_resolution::never;
    }
    const bool has_language = given.text().find("-cl-std=") != std::string::npos;
    for (const std::string_view option : text.options) {
        if (!has_language || !option.starts_with("-cl-std=")) {
            all.flag(option);
        }
    }
    return all;
}

/// Text to put before the checks, which undoes any macros that the file or the options have defined
/// for the names of built-in types.
inline std::string before_facts(const generated::program_text& text) {
    std::string lines =
        "\n#pragma clang diagnostic ignored \"-Weverything\"\n" + joined(text.epilogue);
    for (const scalar_name& known : scalar_names) {
        append(lines, {"#undef ", known.name, "\n"});
    }
    for (const char* const name : {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_3d_image_writes"}) {
        append(lines,
               {"#ifdef ", name, "\n#pragma OPENCL EXTENSION ", name, " : enable\n#endif\n"});
    }
    return lines;
}

inline std::string condition_of(const generated::fact& one) {
    switch (one.kind) {
    case generated::about::type:
        return concat({"__builtin_types_compatible_p(", one.question, ", ", one.answer, ")"});
    case generated::about::number:
        return concat({"(", one.question, ") == ", one.answer});
    default:
        return concat({"sizeof(", one.question, ") != 0"});
    }
}

/// OpenCL C that makes no code, and compiles only if all facts hold.
inline source facts_of(const generated::program_text& text) {
    std::string lines =
        before_facts(text) + "#pragma clang diagnostic error \"-Wmissing-field-initializers\"\n";
    for (std::size_t i = 0; i < text.facts.size(); ++i) {
        const generated::fact& one = text.facts[i];
        append(lines, {"#line 1 \"", fact_file, i, "\"\n"});
        if (one.kind == generated::about::parameters) {
            append(lines, {one.question, ";\n"});
        } else {
            append(lines, {"typedef char ", fact_file, i, "[", condition_of(one), " ? 1 : -1];\n"});
        }
    }
    return {"<bindings>", lines};
}

/// Asks the devices what a type or a number is. Returns nothing if the question does not compile.
inline std::string ask_devices(const generated::program_text& text, const generated::fact& failed,
                               const context& ctx, const build_options& options) try {
    const bool is_type = failed.kind == generated::about::type;
    probe_questions questions{{condition_of(failed)}, {}, before_facts(text)};
    (is_type ? questions.types : questions.expressions).emplace_back(failed.question);
    const source asking{source_of(text), source{"<probe>", probe_kernels(questions)}};
    const program asked = program{ctx, asking}.build(options);
    for (const device& dev : ctx.devices()) {
        if (read_value(asked.get(), dev.get(), 0) == 0) {
            return concat(
                {failed.subject, " is ",
                 is_type
                     ? spell(read_type(asked.get(), dev.get(), questions, 0))
                     : concat({static_cast<std::int32_t>(read_value(asked.get(), dev.get(), 1))}),
                 " on the device, but was bound as ", failed.answer});
        }
    }
    return {};
} catch (const build_error&) {
    return {};
}

inline std::string compare_parameters(const generated::fact& failed, const program& unchecked) {
    const kernel code{unchecked, failed.subject};
    std::string list;
    for (const parameter& one : launcher_of(code).get_signature().parameters) {
        append(list, {list.empty() ? "" : ", ", one.address != 0 ? spell(one) : "?"});
    }
    const std::string_view bound = failed.question;
    return concat({"kernel \"", failed.subject, "\" takes (", list,
                   ") on the device, but was bound with ", bound.substr(bound.find('('))});
}

/// Finds out why a file has failed to build with its facts, and throws that.
[[noreturn]] CLPP_DETAIL_COLD inline void fail_facts(const generated::program_text& text,
                                                     const context& ctx,
                                                     const build_options& options,
                                                     const build_error& failure) {
    // If the file itself is at fault, this throws, with a log that the facts add nothing to.
    const program unchecked = program{ctx, source_of(text)}.build(options);

    const std::string log = failure.log();
    const std::size_t found = log.find(fact_file);
    std::string_view rest =
        found == std::string::npos ? "" : std::string_view{log}.substr(found + fact_file.size());
    unsigned index = 0;
    if (!take_number(rest, index) || index >= text.facts.size()) {
        throw failure;
    }
    const generated::fact& failed = text.facts[index];
    std::string difference =
        failed.kind == generated::about::parameters ? compare_parameters(failed, unchecked)
        : failed.kind == generated::about::fields   ? ""
                                                    : ask_devices(text, failed, ctx, options);
    if (difference.empty()) {
        const std::string_view line = take_until(rest, '\n');
        difference = concat(
            {failed.subject, " is not as it was bound (", line.substr(line.find(' ') + 1), ")"});
    }
    throw build_error{
        failure.code(),
        describe_error(failure.code(), bind_call,
                       {"in ", text.main_file, ", ", difference,
                        "; give the options that decide this to clpp_bind_kernels too"}),
        log};
}

} // namespace clpp::detail

namespace clpp::generated {

CLPP_DETAIL_BODY program build(const program_text& text, const context& ctx,
                               const program_cache* cache, const build_options& options) {
    const build_options all = detail::options_of(text, options);
    const source checked{detail::source_of(text), detail::facts_of(text)};
    try {
        return cache != nullptr ? cache->build(ctx, checked, all)
                                : program{ctx, checked}.build(all);
    } catch (const build_error& failure) {
        detail::fail_facts(text, ctx, all, failure);
    }
}

} // namespace clpp::generated
