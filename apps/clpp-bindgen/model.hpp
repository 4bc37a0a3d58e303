// What a file of OpenCL C shows to the host: its kernels, and the types of their parameters.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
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
};

struct interface {
    std::deque<type> types{}; ///< Each comes after those that it is made of.
    std::vector<kernel> kernels{};
    std::unordered_set<std::string> macros{}; ///< The names of those that the file defines.
};

} // namespace bindgen
