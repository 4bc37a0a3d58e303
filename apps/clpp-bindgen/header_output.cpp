#include "definitions.hpp"
#include "failure.hpp"
#include "names.hpp"
#include "outputs.hpp"
#include "quoting.hpp"

#include <clpp/detail/base/digest.ipp>
#include <clpp/detail/files/files.ipp>

#include <algorithm>
#include <vector>

namespace bindgen {
namespace {

std::string layout_checks(const type& record) {
    const std::string& name = record.cpp_name;
    std::string text = concat({"static_assert(sizeof(", name, ") == ", record.size, " && alignof(",
                               name, ") == ", record.alignment, ");\n"});
    for_each_member(record, [&](const field& member, std::size_t offset) {
        if (offset != 0) {
            append(text, {"static_assert(offsetof(", name, ", ", member.cpp_path, member.cpp_name,
                          ") == ", offset, ");\n"});
        }
    });
    return text;
}

/// The members of a union are left out, because each would miss an assignment to another.
std::string members_for_callables(const type& record) {
    std::string names;
    for (const field& member : record.fields) {
        if (!member.of->is_anonymous && member.cpp_path.empty() && member.of->size != 0) {
            append(names, {"(", member.cpp_name, ")"});
        }
    }
    return names.empty() || record.kind != type_kind::structure
               ? ""
               : concat({"CLPP_GENERATED_MEMBERS(", record.cpp_name, ", ", names, ");\n"});
}

/// Checks the fields of the user's struct `own`, and the fields of those. `path` leads to `record`.
void check_own_fields(std::string& text, const type& own, const type& record,
                      const std::string& path, std::size_t start) {
    for_each_member(
        record,
        [&](const field& member, std::size_t offset) {
            const std::string name = path + member.cpp_name;
            const std::string its_type = concat({"decltype(", own.cpp_name, "::", name, ")"});
            const type& inner = member.of->innermost();
            std::string bounds;
            std::string first;
            for (const type* array = &member.of->without_aliases(); array->kind == type_kind::array;
                 array = &array->target->without_aliases()) {
                append(bounds, {"[", array->count, "]"});
                first += "[0]";
            }
            const auto check = [&](pieces condition, pieces must) {
                append(text, {"static_assert(", concat(condition), ",\n              ",
                              literal(concat({own.own_type.substr(2), "::", name, " must ",
                                              concat(must), ", as in the kernel"})),
                              ");\n"});
            };
            if (inner.is_record()) {
                check({"sizeof(", its_type, ") == ", member.of->size},
                      {"have ", member.of->size, " bytes"});
            } else {
                check({"clpp::generated::stands_for<", its_type, ", ", inner.cpp_name, bounds, ">"},
                      {"be ", inner.name, bounds});
            }
            check({"offsetof(", own.cpp_name, ", ", name, ") == ", offset},
                  {"lie at byte ", offset});
            if (inner.is_record()) {
                check_own_fields(text, own, inner, concat({name, first, "."}), offset);
            }
        },
        start);
}

std::string own_type_text(const type& own) {
    std::string text =
        concat({documentation(own.comment), "using ", own.cpp_name, " = ", own.own_type, ";\n"});
    check_own_fields(text, own, own, "", 0);
    return concat(
        {text, "static_assert(sizeof(", own.cpp_name, ") == ", own.size, ",\n              ",
         literal(
             concat({own.own_type.substr(2), " must have ", own.size, " bytes, as in the kernel"})),
         ");\n"});
}

std::string type_text(const type& one, const std::string& name_space) {
    if (one.kind == type_kind::alias) {
        return concat({documentation(one.comment), "using ", one.cpp_name, " = ",
                       cpp_scope{name_space}.spell(*one.target), ";\n"});
    }
    std::string text = !one.own_type.empty() ? own_type_text(one)
                       : one.is_record() ? cpp_definition(one, name_space) + layout_checks(one) +
                                               members_for_callables(one)
                                         : cpp_definition(one, name_space);
    if (!one.tag.cpp_name.empty() && one.tag.cpp_name == one.tag.name) {
        append(text, {"using ", one.tag.cpp_name, " = ", one.cpp_name, ";\n"});
    }
    return text;
}

std::string declared_type(const parameter& one, const cpp_scope& scope) {
    std::string element = one.of != nullptr ? scope.spell(*one.of) : "";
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
    const std::string name =
        concat({what, "_", clpp::detail::hex_digits(clpp::detail::digest(identity), 16)});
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
    std::string text = R"(/// The kernels, built for the devices of a context. Copies share them.
class kernels {
public:
    /// Throws `clpp::build_error` if the build fails, or if `options` or the device change a type.
    explicit kernels(const clpp::context& ctx, const clpp::build_options& options = {});

    /// The same, from `cache` if it has them.
    kernels(const clpp::context& ctx, const clpp::program_cache& cache,
            const clpp::build_options& options = {});
)";
    for (const kernel& one : shown.kernels) {
        append(text, {"\n", kernel_member(one, scope)});
    }
    return text + "\nprivate:\n    explicit kernels(const clpp::program& built);\n};\n\n";
}

std::string names_in_opencl(const type& defined, const std::string& name_space) {
    // The user's type may have these already, or be bound for several files. A partial
    // specialization yields to the first, and its guard sees to the second.
    const bool is_own = !defined.own_type.empty();
    const std::string subject = is_own ? "T" : concat({name_space, "::", defined.cpp_name});
    const std::string start =
        concat({"template <", is_own ? "std::same_as<" + defined.own_type + "> T" : "",
                ">\ninline constexpr std::string_view clpp::"});
    std::string text = concat({start, "type_name<", subject, "> = ", literal(defined.name), ";\n",
                               start, "type_definition<", subject,
                               "> =", literal_lines(opencl_definition(defined), "    "), ";\n"});
    if (!is_own) {
        return text;
    }
    const std::string guard = "CLPP_GENERATED_NAME_" +
                              clpp::detail::hex_digits(clpp::detail::digest(defined.own_type), 16);
    return concat({"#ifndef ", guard, "\n#define ", guard, "\n", text, "#endif\n"});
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
    append(text,
           {"#include <clpp/generated.hpp>\n\n// NOLINTBEGIN\nCLPP_GENERATED_BEGIN\nnamespace ",
            given.name_space, " {\n\n"});
    std::string types;
    for (const type& one : shown.types) {
        if (one.is_defined() || one.kind == type_kind::alias) {
            append(types, {type_text(one, given.name_space), "\n"});
        }
    }
    append(text,
           {types.empty() ? "" : kept_apart("types", types, types), parameter_namespace(shown),
            kept_apart("source", given.origin, kernels_class(shown, given.name_space)),
            "} // namespace ", given.name_space, "\nCLPP_GENERATED_END\n"});
    for (const type& one : shown.types) {
        if (one.is_defined()) {
            append(text, {"\n", names_in_opencl(one, "::" + given.name_space)});
        }
    }
    return text + "// NOLINTEND\n";
}

} // namespace bindgen
