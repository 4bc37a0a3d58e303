#include "names.hpp"

#include <clpp/detail/base/text.hpp>

#include <algorithm>
#include <unordered_set>
#include <vector>

namespace bindgen {
namespace {

using name_set = std::unordered_set<std::string>;

/// Names all that share a scope. Those that can keep their names choose first.
void name_scope(const std::vector<named*>& scope, name_set taken = {}) {
    const auto claim = [&](const std::string& name) {
        return !is_reserved(name) && name.find('$') == std::string::npos &&
               taken.insert(name).second;
    };
    for (named* const one : scope) {
        one->cpp_name = claim(one->name) ? one->name : "";
    }
    for (named* const one : scope) {
        if (one->cpp_name.empty()) {
            one->cpp_name = one->name;
            std::ranges::replace(one->cpp_name, '$', '_');
            while (!claim(one->cpp_name)) {
                one->cpp_name += '_';
            }
        }
    }
}

/// Finds the anonymous structs that need a name in C++. Those that are left lie in unions.
void add_parts(type& record, std::vector<field*>& parts) {
    for (field& member : record.fields) {
        if (member.of->is_anonymous) {
            if (member.of->kind == type_kind::structure && member.of->has_constructors()) {
                member.name = clpp::detail::concat({"part_", parts.size() + 1});
                parts.push_back(&member);
            }
            add_parts(*member.of, parts);
        }
    }
}

void name_members(type& record) {
    std::vector<field*> parts;
    add_parts(record, parts);
    std::vector<named*> members;
    for_each_member(record, [&](field& member, std::size_t) { members.push_back(&member); });
    members.insert(members.end(), parts.begin(), parts.end());
    // A field may have the name of its struct, unless it lies in an anonymous one.
    const bool is_flat = std::ranges::none_of(
        record.fields, [](const field& member) { return member.of->is_anonymous; });
    name_scope(members, is_flat ? name_set{} : name_set{record.cpp_name});
    for (const field* const part : parts) {
        for_each_member(*part->of, [&](field& member, std::size_t) {
            member.cpp_path += part->cpp_name + ".";
        });
    }
}

template <class Range>
std::vector<named*> each_of(Range& range) {
    std::vector<named*> all;
    all.reserve(range.size());
    for (named& one : range) {
        all.push_back(&one);
    }
    return all;
}

} // namespace

bool is_identifier(std::string_view text) {
    return !text.empty() && !clpp::detail::is_digit(text.front()) &&
           std::ranges::all_of(text, clpp::detail::is_name_character);
}

bool is_reserved(std::string_view name) {
    static const std::vector<std::string> words = clpp::detail::split(
        "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
        "char16_t char32_t class co_await co_return co_yield compl concept const const_cast "
        "consteval constexpr constinit continue contract_assert decltype default delete do double "
        "dynamic_cast else enum explicit export extern false float for friend goto if inline int "
        "long mutable namespace new noexcept not not_eq nullptr operator or or_eq private "
        "protected public register reinterpret_cast requires return short signed sizeof static "
        "static_assert static_cast struct switch template this thread_local throw true try typedef "
        "typeid typename typeof union unsigned using virtual void volatile wchar_t while xor "
        "xor_eq "
        // Macros of C, POSIX and Windows.
        "BIG_ENDIAN BUFSIZ BYTE_ORDER EOF ERROR FALSE IN LITTLE_ENDIAN NULL OUT TRUE errno far "
        "i386 interface linux near small stderr stdin stdout unix "
        "cl_char cl_uchar cl_short cl_ushort cl_int cl_uint cl_long cl_ulong",
        ' ');
    static const std::unordered_set<std::string_view> reserved{words.begin(), words.end()};
    return reserved.contains(name);
}

std::string to_identifier(std::string_view text) {
    std::string name = text.empty() || clpp::detail::is_digit(text.front()) ? "_" : "";
    for (const char c : text) {
        name += clpp::detail::is_name_character(c) ? c : '_';
    }
    return is_reserved(name) ? name + '_' : name;
}

void choose_cpp_names(interface& shown) {
    const name_set ours{"clpp", "std", "kernels", "parameter_of"};
    std::vector<named*> in_namespace;
    std::vector<named*> tags;
    for (type& one : shown.types) {
        if (one.is_defined() || one.kind == type_kind::alias) {
            in_namespace.push_back(&one);
        }
        if (!one.tag.name.empty() && one.tag.name != one.name) {
            tags.push_back(&one.tag);
        }
        for (enumerator& constant : one.enumerators) {
            in_namespace.push_back(&constant);
        }
    }
    in_namespace.insert(in_namespace.end(), tags.begin(), tags.end());
    name_scope(in_namespace, ours);

    for (type& one : shown.types) {
        if (one.is_record() && one.is_defined()) {
            name_members(one);
        }
    }
    name_scope(each_of(shown.kernels), ours);
    for (kernel& one : shown.kernels) {
        name_scope(each_of(one.parameters));
    }
}

} // namespace bindgen
