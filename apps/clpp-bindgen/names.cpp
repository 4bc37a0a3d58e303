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

/// The macros without parameters of the C library, as C++ has it, that OpenCL C does not define
/// too.
name_set macros_of_the_c_library() {
    name_set names;
    const auto add = [&](std::string_view starts, std::string_view ends) {
        for (const std::string& start : clpp::detail::split(starts, ' ')) {
            for (const std::string& end : clpp::detail::split(ends, ' ')) {
                names.insert(start + end);
            }
        }
    };
    add("E",
        "2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY CANCELED "
        "CHILD "
        "CONNABORTED CONNREFUSED CONNRESET DEADLK DESTADDRREQ DOM EXIST FAULT FBIG HOSTUNREACH "
        "IDRM "
        "ILSEQ INPROGRESS INTR INVAL IO ISCONN ISDIR LOOP MFILE MLINK MSGSIZE NAMETOOLONG NETDOWN "
        "NETRESET NETUNREACH NFILE NOBUFS NODATA NODEV NOENT NOEXEC NOLCK NOLINK NOMEM NOMSG "
        "NOPROTOOPT NOSPC NOSR NOSTR NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK NOTSUP "
        "NOTTY NXIO OPNOTSUPP OVERFLOW OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE "
        "ROFS "
        "SPIPE SRCH TIME TIMEDOUT TXTBSY WOULDBLOCK XDEV");
    add("INT UINT INT_FAST UINT_FAST INT_LEAST UINT_LEAST",
        "8_MIN 8_MAX 16_MIN 16_MAX 32_MIN 32_MAX 64_MIN 64_MAX");
    add("INTMAX INTPTR LLONG PTRDIFF SIG_ATOMIC WCHAR WINT", "_MIN _MAX");
    add("FILENAME FOPEN MB_CUR MB_LEN RAND SIZE TMP UINTMAX UINTPTR ULLONG", "_MAX");
    add("LDBL_", "DIG EPSILON MANT_DIG MAX MAX_10_EXP MAX_EXP MIN MIN_10_EXP MIN_EXP");
    add("FLT_ DBL_ LDBL_", "DECIMAL_DIG HAS_SUBNORM TRUE_MIN");
    add("FLT_", "EVAL_METHOD ROUNDS");
    add("FE_",
        "ALL_EXCEPT DFL_ENV DIVBYZERO DOWNWARD INEXACT INVALID OVERFLOW TONEAREST TOWARDZERO "
        "UNDERFLOW UPWARD");
    add("FP_", "INFINITE NAN NORMAL SUBNORMAL ZERO");
    add("MATH_", "ERREXCEPT ERRNO");
    add("LC_", "ALL COLLATE CTYPE MONETARY NUMERIC TIME");
    add("SIG", "ABRT FPE ILL INT SEGV TERM _DFL _ERR _IGN");
    add("SEEK_", "CUR END SET");
    add("EXIT_", "FAILURE SUCCESS");
    add("_IO", "FBF LBF NBF");
    names.insert({"BUFSIZ", "CLOCKS_PER_SEC", "DECIMAL_DIG", "EOF", "HUGE_VALL", "L_tmpnam", "NULL",
                  "TIME_UTC", "WEOF", "errno", "math_errhandling", "stderr", "stdin", "stdout"});
    return names;
}

} // namespace

bool starts_with_any(std::string_view name, std::string_view prefixes) {
    while (!prefixes.empty()) {
        if (name.starts_with(clpp::detail::take_until(prefixes, ' '))) {
            return true;
        }
    }
    return false;
}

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
        // Macros of POSIX and Windows.
        "BIG_ENDIAN BYTE_ORDER ERROR FALSE IN LITTLE_ENDIAN OUT TRUE far i386 interface linux near "
        "small unix "
        // What the output needs.
        "offsetof "
        "cl_char cl_uchar cl_short cl_ushort cl_int cl_uint cl_long cl_ulong",
        ' ');
    static const std::unordered_set<std::string_view> reserved{words.begin(), words.end()};
    static const name_set c_macros = macros_of_the_c_library();
    return reserved.contains(name) || c_macros.contains(std::string{name}) ||
           (starts_with_any(name, "CLPP_GENERATED_ CLPP_DETAIL_ CL_MEM_OBJECT_") &&
            !name.ends_with('_'));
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

    // The constants choose last, so that a new macro never renames a type.
    name_set taken = ours;
    for (const named* const one : in_namespace) {
        taken.insert(one->cpp_name);
    }
    std::vector<named*> constants;
    for (constant& one : shown.constants) {
        if (!one.is_defined_by_enum) {
            constants.push_back(&one);
        }
    }
    name_scope(constants, std::move(taken));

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

std::pair<std::string, std::string> without_macros(const std::set<std::string>& names) {
    std::pair<std::string, std::string> around;
    for (const std::string& name : names) {
        if (!name.empty() && name != "defined") {
            clpp::detail::append(around.first,
                                 {"#pragma push_macro(\"", name, "\")\n#undef ", name, "\n"});
            clpp::detail::append(around.second, {"#pragma pop_macro(\"", name, "\")\n"});
        }
    }
    return around;
}

} // namespace bindgen
