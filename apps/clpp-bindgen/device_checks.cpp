#include "device_checks.hpp"

#include "directives.hpp"
#include "failure.hpp"

#include <clpp/detail/base/text.hpp>

#include <set>
#include <string_view>
#include <unordered_map>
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
        const std::string value = plain.is_anonymous           ? initializer_for(plain)
                                  : !plain.measured_as.empty() ? "0"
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
        for (const std::string* const text : {&one.question, &one.answer}) {
            for (const std::string_view word : words_of(*text)) {
                if (shown.macros.contains(std::string{word})) {
                    in_the_way.emplace(word);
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

void add_facts_about(std::vector<fact>& facts, const type& one) {
    if (!one.measured_as.empty()) {
        facts.push_back(
            {"width", one.measured_as, "sizeof(" + one.measured_as + ")", concat({one.size})});
    } else if (one.kind == type_kind::alias) {
        add_type(facts, one.name, concat({"(*(", one.name, "*)0)"}), one);
    } else if (one.is_defined() && !one.spelling_in_file.empty()) {
        add_defined(facts, one);
    }
}

} // namespace

device_checks checks_for(const interface& shown) {
    device_checks checks;
    std::unordered_map<const type*, std::size_t> indices;
    std::size_t facts_before = 0;
    // Makes an entity of the newest facts, and returns whether there was anything to make one of.
    const auto add_entity = [&](const std::vector<const type*>& parts, const kernel* as_kernel) {
        std::set<std::size_t> used;
        for (const type* const part : parts) {
            if (const auto index = indices.find(part); index != indices.end()) {
                used.insert(index->second);
            }
        }
        const std::size_t facts =
            checks.facts.size() - std::exchange(facts_before, checks.facts.size());
        if (facts == 0 && used.empty() && as_kernel == nullptr) {
            return false;
        }
        for (const std::size_t index : used) {
            checks.dependencies.emplace_back(checks.entities.size(), index);
        }
        checks.entities.push_back({facts, as_kernel});
        return true;
    };

    const std::unordered_set<const type*> passed = shown.types_within({});
    for (const type& one : shown.types) {
        if (passed.contains(&one)) {
            add_facts_about(checks.facts, one);
            if (add_entity(one.parts(), nullptr)) {
                indices[&one] = checks.entities.size() - 1;
            }
        }
    }
    for (const kernel& one : shown.kernels) {
        add_kernel(checks.facts, one);
        add_entity(one.parts(), &one);
    }
    for (const constant& one : shown.constants) {
        checks.constants.push_back(
            {one.is_fraction ? "fraction" : "number", one.name, one.name, one.value});
    }
    checks.undefined_macros = undefine_macros(checks.facts, shown);
    return checks;
}

} // namespace bindgen
