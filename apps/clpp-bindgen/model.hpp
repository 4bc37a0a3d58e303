// What a file of OpenCL C shows to the host: its kernels, their types, and its constants.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <list>
#include <string>
#include <unordered_set>
#include <vector>

namespace bindgen {

struct type;

struct named {
    std::string name{};     ///< In OpenCL C.
    std::string cpp_name{}; ///< The same, unless C++ cannot take it.
    std::string comment{};  ///< As it stands in the file.
};

struct field : named {
    type* of = nullptr;
    std::size_t offset = 0;
    std::string cpp_path{}; ///< "part_1." if it lies in an anonymous struct that C++ must name.
};

struct enumerator : named {
    std::string value{}; ///< As a literal of both languages.
};

enum class type_kind { built_in, alias, array, enumeration, structure, union_of_fields };

struct type : named {
    type_kind kind = type_kind::built_in;
    std::size_t size = 0;
    std::size_t alignment = 1;
    /// How a text at the end of the file can name the type. Empty if it cannot.
    std::string spelling_in_file{};
    named tag{};            ///< The word after `struct`, `union` or `enum`, if there is one.
    type* target = nullptr; ///< Of an alias; an array's element; an enum's integer.
    std::size_t count = 0;  ///< Of an array.
    std::vector<field> fields{};
    std::vector<enumerator> enumerators{};
    bool is_anonymous = false; ///< Its fields count as those of the record around it.
    bool is_flattened = false; ///< It has taken over the fields of an anonymous struct.
    std::string own_type{};    ///< The user's C++ type that stands for it, or nothing.
    std::string header{};      ///< The name of the included file that defines it, or nothing.
    /// For a built-in type whose size differs between devices, what to ask the `sizeof` of.
    std::string measured_as{};
    bool is_wanted = false; ///< It is bound even if nothing uses it.

    /// The types that it is made of.
    [[nodiscard]] std::vector<const type*> parts() const {
        std::vector<const type*> all(target != nullptr ? 1 : 0, target);
        for (const field& member : fields) {
            all.push_back(member.of);
        }
        return all;
    }

    [[nodiscard]] bool is_record() const noexcept {
        return kind == type_kind::structure || kind == type_kind::union_of_fields;
    }

    [[nodiscard]] const char* keyword() const noexcept {
        return kind == type_kind::structure ? "struct" : is_record() ? "union" : "enum";
    }

    /// Whether it is a struct, union or enum with a definition of its own.
    [[nodiscard]] bool is_defined() const noexcept {
        return kind == type_kind::enumeration || (is_record() && !is_anonymous);
    }

    /// Whether it holds one of clpp's vectors or halves. GCC allows none in an anonymous struct.
    [[nodiscard]] bool has_constructors() const noexcept {
        const type& inner = innermost();
        return inner.kind == type_kind::built_in
                   ? inner.cpp_name.starts_with("clpp::")
                   : std::ranges::any_of(
                         inner.fields, [](const field& one) { return one.of->has_constructors(); });
    }

    [[nodiscard]] const type& without_aliases() const noexcept {
        return kind == type_kind::alias ? target->without_aliases() : *this;
    }

    /// What is left without aliases and arrays.
    [[nodiscard]] const type& innermost() const noexcept {
        return kind == type_kind::alias || kind == type_kind::array ? target->innermost() : *this;
    }
};

/// Calls `visit` with each field of `record` that has a name, and its offset in `record`.
template <class Record, class Visit>
void for_each_member(Record& record, const Visit& visit, std::size_t start = 0) {
    for (auto& member : record.fields) {
        if (member.of->is_anonymous) {
            for_each_member(static_cast<Record&>(*member.of), visit, start + member.offset);
        } else {
            visit(member, start + member.offset);
        }
    }
}

enum class parameter_kind { value, global, constant, local, image, pipe, sampler, queue };

struct parameter : named {
    parameter_kind kind = parameter_kind::value;
    const type* of = nullptr; ///< The value or the elements. None where any will do.
    bool is_const = false;
    std::string image_shape{}; ///< "IMAGE2D", as in CL_MEM_OBJECT_IMAGE2D.
    /// Its type, for a text at the end of the file. Empty if that cannot name it.
    std::string spelling_in_file{};
};

struct kernel : named {
    std::vector<parameter> parameters{};
    std::string condition{}; ///< The directives that it stands under.

    /// The types of its parameters.
    [[nodiscard]] std::vector<const type*> parts() const {
        std::vector<const type*> all;
        for (const parameter& one : parameters) {
            all.insert(all.end(), one.of != nullptr ? 1 : 0, one.of);
        }
        return all;
    }
};

struct constant : named {
    const type* of = nullptr;
    std::string value{}; ///< As numbers.hpp spells it.
    bool is_fraction = false;
    bool is_defined_by_enum = false; ///< It is an enumerator of one of the types that are bound.
};

/// Tells of a kernel that is not bound.
struct omission {
    std::string place;
    std::string text;
};

struct interface {
    std::list<type> types{}; ///< Each comes after those that it is made of.
    std::vector<kernel> kernels{};
    std::vector<constant> constants{};
    std::vector<omission> omissions{};
    bool has_optional_kernels = false;        ///< Whether a device or an option may leave one out.
    std::unordered_set<std::string> macros{}; ///< The names of those that the file defines.

    /// The types of the kernels' parameters, the `others`, and all that these are made of.
    [[nodiscard]] std::unordered_set<const type*>
    types_within(std::vector<const type*> others) const {
        std::unordered_set<const type*> all;
        for (const kernel& one : kernels) {
            std::ranges::copy(one.parts(), std::back_inserter(others));
        }
        while (!others.empty()) {
            const type* const one = others.back();
            others.pop_back();
            if (all.insert(one).second) {
                std::ranges::copy(one->parts(), std::back_inserter(others));
            }
        }
        return all;
    }
};

} // namespace bindgen
