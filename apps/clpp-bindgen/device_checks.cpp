#include "device_checks.hpp"

#include "failure.hpp"

#include <clpp/detail/base/text.hpp>

#include <set>
#include <string_view>
#include <utility>

namespace bindgen {
namespace {

/// Adds that `expression`, which messages call `subject`, has the type `of`.
void add_type(std::vector<fact>& facts, const std::string& subject, const std::string& expression,
              const type& of) {
    std::string indices;
    const type* element = &of.without_aliases();
    for (; element->kind == type_kind::array; element = &element->target->without_aliases()) {
        indices += "[0]";
    }
    // A type that is named by its use is the same by definition.
    const std::string& spelled = element->spelling_in_file;
    if (!spelled.empty() && !spelled.starts_with("__typeof__")) {
        facts.push_back({"type", subject + indices,
                         concat({"__typeof__(", expression, indices, ")"}), spelled});
    }
    if (!indices.empty()) {
        facts.push_back(
            {"number", "the size of " + subject, "sizeof(" + expression + ")", concat({of.size})});
    }
}

/// An initializer with a value for each field. Empty if there can be none.
std::string initializer_for(const type& record) {
    if (record.is_flattened) {
        return {};
    }
    std::string values;
    for (const field& member : record.fields) {
        const type& plain = member.of->without_aliases();
        if (plain.innermost().spelling_in_file.starts_with("atomic_")) {
            return {};
        }
        // No compiler warns of "{0}", which suits the inner structs: they have facts of their own.
        const std::string value = plain.is_anonymous ? initializer_for(plain)
                                  : plain.kind == type_kind::built_in
                                      ? "(" + plain.spelling_in_file + ")1"
                                  : plain.kind == type_kind::enumeration ? "1"
                                                                         : "{0}";
        if (value.empty()) {
            return {};
        }
        if (values.empty() || record.kind == type_kind::structure) {
            append(values, {values.empty() ? "" : ", ", value});
        }
    }
    return "{" + values + "}";
}

void add_defined(std::vector<fact>& facts, const type& defined) {
    const std::string& spelled = defined.spelling_in_file;
    for_each_member(defined, [&](const field& member, std::size_t offset) {
        const std::string subject = concat({defined.name, ".", member.name});
        add_type(facts, subject, concat({"((", spelled, "*)0)->", member.name}), *member.of);
        facts.push_back({"number", "the offset of " + subject,
                         concat({"__builtin_offsetof(", spelled, ", ", member.name, ")"}),
                         concat({offset})});
    });
    for (const enumerator& constant : defined.enumerators) {
        facts.push_back({"number", constant.name, constant.name, constant.value});
    }
    facts.push_back({"number", "the size of " + defined.name, "sizeof(" + spelled + ")",
                     concat({defined.size})});

    // A field that options add may fit into the padding, and then moves nothing. It shows only as
    // one that an initializer lacks.
    if (const std::string values = initializer_for(defined);
        defined.kind == type_kind::structure && !values.empty()) {
        facts.push_back({"fields", defined.name, concat({"(", spelled, ")", values}), ""});
    }
}

/// A second declaration of a kernel conflicts with the first if any parameter differs.
void add_kernel(std::vector<fact>& facts, const kernel& one) {
    std::string list;
    for (const parameter& each : one.parameters) {
        if (each.spelling_in_file.empty()) {
            return;
        }
        append(list, {list.empty() ? "" : ", ", each.spelling_in_file});
    }
    facts.push_back({"parameters", one.name,
                     concat({"__kernel void ", one.name, "(", list.empty() ? "void" : list, ")"}),
                     ""});
}

/// The names in the facts are what macros have expanded to, so none may be expanded again.
std::string undefine_macros(const std::vector<fact>& facts, const interface& shown) {
    std::set<std::string> in_the_way;
    for (const fact& one : facts) {
        for (std::string_view text :
             {std::string_view{one.question}, std::string_view{one.answer}}) {
            while (!text.empty()) {
                if (!clpp::detail::is_name_character(text.front())) {
                    text.remove_prefix(1);
                } else if (const std::string name{clpp::detail::take_name(text)};
                           shown.macros.contains(name)) {
                    in_the_way.insert(name);
                }
            }
        }
    }
    std::string lines;
    for (const std::string& name : in_the_way) {
        append(lines, {"#undef ", name, "\n"});
    }
    return lines;
}

} // namespace

device_checks checks_for(const interface& shown) {
    std::vector<fact> facts;
    for (const type& one : shown.types) {
        if (one.kind == type_kind::alias) {
            add_type(facts, one.name, concat({"(*(", one.name, "*)0)"}), one);
        } else if (one.is_defined() && !one.spelling_in_file.empty()) {
            add_defined(facts, one);
        }
    }
    for (const kernel& one : shown.kernels) {
        add_kernel(facts, one);
    }
    std::string undefined = undefine_macros(facts, shown);
    return {std::move(facts), std::move(undefined)};
}

} // namespace bindgen
