#include "definitions.hpp"

#include "failure.hpp"
#include "layout.hpp"
#include "quoting.hpp"

#include <algorithm>
#include <utility>

namespace bindgen {
namespace {

enum class language : bool { cpp, opencl };

/// The two languages lay records out by the same rules, and differ in a few words.
class record_writer {
public:
    record_writer(const type& record, language in, cpp_scope scope = {})
        : record_{record}, is_cpp_{in == language::cpp}, scope_{std::move(scope)} {
        for_each_member(record, [&](const field& member, std::size_t) {
            scope_.members.insert(is_cpp_ ? member.cpp_name : member.name);
        });
    }

    std::string text() && {
        const std::string body = braces(record_, is_cpp_ ? record_.cpp_name : record_.tag.name, "");
        return concat(
            {packing_.limit == 0 ? "" : concat({"#pragma pack(push, ", packing_.limit, ")\n"}),
             is_cpp_ ? documentation(record_.comment) : "typedef ", body,
             is_cpp_ ? "" : " " + record_.name, ";\n",
             packing_.limit == 0 ? "" : "#pragma pack(pop)\n"});
    }

private:
    /// From the keyword to the closing brace.
    std::string braces(const type& record, const std::string& name, const std::string& outer) {
        const std::string indent = outer + "    ";
        const bool is_union = record.kind == type_kind::union_of_fields;
        std::string lines;
        std::size_t end = 0;
        std::size_t reached = 1; // The alignment that the fields alone give.
        for (const field& member : record.fields) {
            const std::size_t start = is_union ? 0 : end;
            if (packing_.has_padding) {
                lines += padding(member.offset - start, indent);
            }
            const std::size_t alignment = packing_.limit != 0
                                              ? std::min(member.of->alignment, packing_.limit)
                                              : alignment_to_reach(member, start);
            lines += member.of->is_anonymous ? anonymous(member, indent)
                                             : declaration(member, alignment, indent);
            end = std::max(end, member.offset + member.of->size);
            reached = std::max(reached, alignment);
        }
        const std::size_t wanted =
            record.is_anonymous && packing_.has_padding ? 1 : record.alignment;
        if (round_up(end, wanted) != record.size) {
            lines += padding(record.size - (is_union ? 0 : end), indent);
        }
        return concat({record.keyword(), " ", reached < wanted ? aligned(wanted) : "", name,
                       name.empty() ? "{\n" : " {\n", lines, outer, "}"});
    }

    std::string anonymous(const field& member, const std::string& indent) {
        const bool has_name = is_cpp_ && !member.cpp_name.empty();
        return concat(
            {indent, braces(*member.of, "", indent), has_name ? " " + member.cpp_name : "", ";\n"});
    }

    [[nodiscard]] std::string declaration(const field& member, std::size_t alignment,
                                          const std::string& indent) const {
        // The user's own struct may have the right offsets, and still a weaker alignment.
        const bool is_own = is_cpp_ && !member.of->innermost().own_type.empty();
        const bool must_say = packing_.limit == 0 && (alignment > member.of->alignment || is_own);
        std::string bounds;
        const type* element = member.of;
        for (; element->kind == type_kind::array || (!is_cpp_ && element->kind == type_kind::alias);
             element = element->target) {
            bounds += element->kind == type_kind::array ? concat({"[", element->count, "]"}) : "";
        }
        return concat({is_cpp_ ? documentation(member.comment, indent) : "", indent,
                       must_say ? aligned(alignment) : "",
                       is_cpp_ ? scope_.spell(*element) : element->name, " ",
                       is_cpp_ ? member.cpp_name : member.name, bounds, ";\n"});
    }

    std::string padding(std::size_t bytes, const std::string& indent) {
        if (bytes == 0) {
            return {};
        }
        while (scope_.members.contains(concat({"padding_", ++paddings_}))) {
        }
        return concat(
            {indent, is_cpp_ ? "cl_uchar" : "uchar", " padding_", paddings_, "[", bytes, "];\n"});
    }

    [[nodiscard]] std::string aligned(std::size_t alignment) const {
        return is_cpp_ ? concat({"alignas(", alignment, ") "})
                       : concat({"__attribute__((aligned(", alignment, "))) "});
    }

    const type& record_;
    bool is_cpp_;
    cpp_scope scope_;
    packing packing_ = packing_of(record_);
    std::size_t paddings_ = 0;
};

std::string opencl_enumeration(const type& defined) {
    std::string text = concat({"typedef enum ", defined.size < 4 ? "__attribute__((packed)) " : "",
                               defined.tag.name, defined.tag.name.empty() ? "{\n" : " {\n"});
    for (const enumerator& constant : defined.enumerators) {
        append(text, {"    ", constant.name, " = ", constant.value, ",\n"});
    }
    return concat({text, "} ", defined.name, ";\n"});
}

void add_opencl_definition(std::string& text, const type& defined,
                           std::unordered_set<const type*>& seen) {
    if (!seen.insert(&defined).second) {
        return;
    }
    if (defined.kind == type_kind::built_in) {
        for (const auto& [name, bits] : {std::pair{"half", 16}, std::pair{"double", 64}}) {
            const std::string line =
                concat({"#pragma OPENCL EXTENSION cl_khr_fp", bits, " : enable\n"});
            text.insert(0,
                        defined.name.starts_with(name) && text.find(line) == text.npos ? line : "");
        }
        return;
    }
    for_each_member(defined, [&](const field& member, std::size_t) {
        add_opencl_definition(text, member.of->innermost(), seen);
    });
    const std::string own = defined.is_record() ? record_writer{defined, language::opencl}.text()
                                                : opencl_enumeration(defined);
    // Two files may mean different types by one name. With the digest in the guard, a program that
    // joins them fails to build, where it would otherwise use the first for both.
    text += guarded("CLPP_TYPE_" + hex_digest(own), own);
}

} // namespace

std::string cpp_scope::spell(const type& of) const {
    if (of.kind == type_kind::array) {
        return concat({"std::array<", spell(*of.target), ", ", of.count, ">"});
    }
    if (shared != nullptr && of.kind != type_kind::built_in) {
        return of.kind == type_kind::alias ? spell(*of.target)
               : !of.own_type.empty()      ? of.own_type
                                           : concat({"::", shared->at(&of), "::", of.cpp_name});
    }
    return members.contains(of.cpp_name) ? concat({"::", name_space, "::", of.cpp_name})
                                         : of.cpp_name;
}

std::string cpp_definition(const type& defined, const cpp_scope& scope) {
    if (defined.is_record()) {
        return record_writer{defined, language::cpp, scope}.text();
    }
    std::string text = concat({documentation(defined.comment), "enum ", defined.cpp_name, " : ",
                               defined.target->cpp_name, " {\n"});
    for (const enumerator& constant : defined.enumerators) {
        append(text, {documentation(constant.comment, "    "), "    ", constant.cpp_name, " = ",
                      constant.value, ",\n"});
    }
    return text + "};\n";
}

std::string opencl_definition(const type& defined) {
    std::string text;
    std::unordered_set<const type*> seen;
    add_opencl_definition(text, defined, seen);
    return text;
}

} // namespace bindgen
