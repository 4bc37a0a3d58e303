// From clang's types to those of the model.
#pragma once

#include "libclang.hpp"
#include "model.hpp"
#include "parsed_file.hpp"

#include <list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace bindgen {

/// Where a type is used.
struct use {
    CXCursor declaration;   ///< A parameter or a field.
    std::string subject;    ///< What messages call it.
    std::string name;       ///< For a struct, union or enum that has none.
    std::string expression; ///< One of the type, for a text at the end of the file. May be empty.
};

/// A type cannot pass between host and device.
struct unbindable : std::runtime_error {
    unbindable(const use& at, const std::string& what)
        : runtime_error{concat({at.subject, " ", what})}, place{position{at.declaration}.text()} {}

    std::string place;
};

[[noreturn]] inline void refuse(const use& at, pieces what) { throw unbindable{at, concat(what)}; }

/// The comment that documents a declaration, or nothing.
std::string comment_of(CXCursor declaration);

/// "__global " or the like. Empty for private and generic memory.
std::string_view address_space_of(CXType pointee);

/// Takes off one typedef, or the like. The result is invalid if there is none.
CXType without_one_name(CXType sugared);

/// "float" and "[4][4]", between which a name goes, for a text at the end of the file.
std::pair<std::string, std::string> declarator_in_file(const type& of);

/// The types from all readings of a file. One that several have alike is there once.
class type_table {
public:
    /// The parts of `made` must be in the table.
    type& add(type made);

    /// Each comes after those that it is made of.
    std::list<type> release() && { return std::move(types_); }

private:
    std::list<type> types_;
    std::unordered_map<std::string, type*> by_description_;
};

class type_reader {
public:
    /// Puts what it reads into `types`.
    type_reader(type_table& types, const parsed_file& file);

    /// Throws `unbindable`.
    type& read(CXType sugared, const use& at);

    /// `long` or `ulong`.
    type& long_integer(bool is_signed);

private:
    type& read_typedef(CXType alias, const use& at);
    type& read_built_in(CXType canonical, const use& at);
    type& read_pointer(CXType pointer);
    type& read_array(CXType array, const use& at);
    type& read_tagged(CXType canonical, const use& at);
    void read_fields(type& record, CXType canonical, const type& named_record);
    void read_enumerators(type& enumeration, CXCursor declaration, const use& at);
    std::string unique_name(CXCursor declaration, const std::string& name);

    type_table& types_;
    const parsed_file& file_;
    cursor_map<type*> by_declaration_;
    cursor_map<std::string> made_names_;
    cursor_map<CXCursor> first_typedefs_;   ///< Of each struct, union and enum that has one.
    std::unordered_set<std::string> names_; ///< Of typedefs, enumerators, and those made here.
};

} // namespace bindgen
