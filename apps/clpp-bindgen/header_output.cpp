#include "definitions.hpp"
#include "failure.hpp"
#include "names.hpp"
#include "outputs.hpp"
#include "quoting.hpp"
#include "types_output.hpp"

#include <clpp/detail/files/files.ipp>

#include <algorithm>
#include <set>
#include <vector>

namespace bindgen {
namespace {

std::string declared_type(const parameter& one, const cpp_scope& scope) {
    // There is no buffer of `bool`.
    std::string element = one.of == nullptr                                 ? ""
                          : one.of->without_aliases().measured_as == "bool" ? "cl_uchar"
                                                                            : scope.spell(*one.of);
    switch (one.kind) {
    case parameter_kind::global:
    case parameter_kind::constant:
        return concat({element.empty() ? "clpp::generated::any_global<" : "clpp::global<",
                       one.is_const ? "const " : "", element.empty() ? "void" : element, ">"});
    case parameter_kind::local:
        return element.empty() ? "clpp::generated::any_local" : "clpp::local<" + element + ">";
    case parameter_kind::image:
        return concat({"clpp::generated::any_image<CL_MEM_OBJECT_", one.image_shape, ">"});
    case parameter_kind::pipe:
        return "clpp::generated::any_pipe";
    case parameter_kind::sampler:
        return "clpp::sampler";
    case parameter_kind::queue:
        return "clpp::device_queue";
    case parameter_kind::value:
        break;
    }
    return element;
}

std::string parameter_names(const kernel& one) {
    std::string names;
    for (const parameter& each : one.parameters) {
        append(names, {names.empty() ? " " : ", ", each.cpp_name});
    }
    constexpr std::size_t width = 100;
    const std::string start = concat({"enum class ", one.cpp_name, " {"});
    if (start.size() + names.size() + 3 <= width) {
        return concat({start, names, names.empty() ? "};\n" : " };\n"});
    }
    std::string lines = start;
    std::size_t column = width;
    for (const parameter& each : one.parameters) {
        if (column + each.cpp_name.size() + 2 > width) {
            lines += "\n   ";
            column = 3;
        }
        append(lines, {" ", each.cpp_name, ","});
        column += each.cpp_name.size() + 2;
    }
    return lines + "\n};\n";
}

std::string kernel_member(const kernel& one, const cpp_scope& scope) {
    std::vector<std::string> types;
    std::size_t widest = 0;
    for (const parameter& each : one.parameters) {
        types.push_back(declared_type(each, scope) + (&each == &one.parameters.back() ? ">" : ","));
        widest = std::max(widest, types.back().size());
    }
    std::string text = concat({documentation(one.comment, "    "),
                               "    clpp::generated::kernel<parameter_of::", one.cpp_name,
                               types.empty() ? "> " : ",\n"});
    for (std::size_t i = 0; i < types.size(); ++i) {
        types[i].resize(widest, ' ');
        append(text, {"        ", types[i], " // ", one.parameters[i].name, "\n"});
    }
    return concat({text, types.empty() ? "" : "        ", one.cpp_name, ";\n"});
}

/// Two libraries may each bind a file of the same name. A linker would merge their definitions, so
/// these go into an inline namespace that is named after a digest of their `identity`.
std::string kept_apart(std::string_view what, std::string_view identity,
                       const std::string& definitions) {
    const std::string name = concat({what, "_", hex_digest(identity)});
    return concat(
        {"inline namespace ", name, " {\n\n", definitions, "} // namespace ", name, "\n\n"});
}

std::string parameter_namespace(const interface& shown) {
    std::string text = "/// The names of the kernels' parameters, for the compiler's messages.\n"
                       "namespace parameter_of {\n";
    for (const kernel& one : shown.kernels) {
        text += parameter_names(one);
    }
    return text + "} // namespace parameter_of\n\n";
}

std::string kernels_class(const interface& shown, const std::string& name_space) {
    cpp_scope scope{name_space};
    for (const kernel& one : shown.kernels) {
        scope.members.insert(one.cpp_name);
    }
    std::string text =
        R"(/// The kernels, built for the devices of a context. Copies share them. One that the devices do not
/// have converts to `false`.
class kernels {
public:
    /// Throws `clpp::build_error` if the build fails, or if `options` or the device change a type
    /// or a constant.
    explicit kernels(const clpp::context& ctx, const clpp::build_options& options = {});

    /// The same, from `cache` if it has them.
    kernels(const clpp::context& ctx, const clpp::program_cache& cache,
            const clpp::build_options& options = {});
)";
    for (const kernel& one : shown.kernels) {
        append(text, {"\n", kernel_member(one, scope)});
    }
    for (const omission& one : shown.omissions) {
        append(text, {"\n    // Note: ", for_comment(one.text), "\n"});
    }
    return text +
           "\nprivate:\n    explicit kernels(const std::vector<clpp::kernel>& built);\n};\n\n";
}

/// All that the header takes from the file.
std::set<std::string> cpp_names_of(const interface& shown) {
    std::set<std::string> names;
    const auto add = [&](const auto& range) {
        for (const named& one : range) {
            names.insert(one.cpp_name);
        }
    };
    for (const type& one : shown.types) {
        if (one.kind != type_kind::built_in) {
            names.insert({one.cpp_name, one.tag.cpp_name});
        }
        add(one.fields);
        add(one.enumerators);
    }
    for (const kernel& one : shown.kernels) {
        add(one.parameters);
    }
    add(shown.kernels);
    add(shown.constants);
    return names;
}

} // namespace

std::string first_line(const settings& given) {
    return concat({"// Generated by clpp-bindgen from ",
                   for_comment(clpp::detail::to_text(given.file.filename())), ". Do not edit.\n"});
}

std::string header_text(const interface& shown, const settings& given) {
    std::string text = first_line(given) + "#pragma once\n\n";
    for (const std::string& header : given.own_headers) {
        append(text, {include_line(header), &header == &given.own_headers.back() ? "\n" : ""});
    }
    const auto [hide_macros, restore_macros] = without_macros(cpp_names_of(shown));
    const type_texts types = types_text(shown, given.name_space);
    append(text, {"#include <clpp/generated.hpp>\n\n// NOLINTBEGIN\nCLPP_GENERATED_BEGIN\n",
                  "// The host may have macros of the file's names. They are back at the end.\n",
                  hide_macros, "\n"});
    append(text, {types.before, "namespace ", given.name_space, " {\n\n",
                  types.inside.empty() ? "" : kept_apart("types", types.inside, types.inside)});
    append(text, {parameter_namespace(shown),
                  kept_apart("source", given.origin, kernels_class(shown, given.name_space))});
    return concat({text, "} // namespace ", given.name_space, "\n", types.after, "\n",
                   restore_macros, "CLPP_GENERATED_END\n// NOLINTEND\n"});
}

} // namespace bindgen
