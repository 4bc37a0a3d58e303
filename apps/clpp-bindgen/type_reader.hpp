// From clang's types to those of the model.
#pragma once

#include "libclang.hpp"
#include "model.hpp"

#include <deque>
#include <map>
#include <span>
#include <string>
#include <unordered_set>

namespace bindgen {

/// Where a type is used.
struct use {
    CXCursor declaration;   ///< A parameter or a field.
    std::string subject;    ///< What messages call it.
    std::string name;       ///< For a struct, union or enum that has none.
    std::string expression; ///< One of the type, for a text at the end of the file. May be empty.
};

/// The comment that documents a declaration, or nothing.
std::string comment_of(CXCursor declaration);

/// Takes off one typedef, or the like. The result is invalid if there is none.
CXType without_one_name(CXType sugared);

/// "float" and "[4][4]", between which a name goes, for a text at the end of the file.
std::pair<std::string, std::string> declarator_in_file(const type& of);

class type_reader {
public:
    /// Puts what it reads into `types`. `contents` is the top level of the file.
    type_reader(std::deque<type>& types, std::span<const CXCursor> contents);

    /// Fails for a type that cannot pass between host and device.
    type& read(CXType sugared, const use& at);

private:
    type& read_typedef(CXType alias, const use& at);
    type& read_built_in(CXType canonical, const use& at);
    type& read_array(CXType array, const use& at);
    type& read_tagged(CXType canonical, const use& at);
    void read_fields(type& record, CXType canonical, const type& named_record);
    void read_enumerators(type& enumeration, CXCursor declaration, const use& at);
    std::string unique_name(std::string name);

    std::deque<type>& types_;
    cursor_map<type*> by_declaration_;
    std::map<std::string, type*> built_in_;
    cursor_map<CXCursor> first_typedefs_;   ///< Of each struct, union and enum that has one.
    std::unordered_set<std::string> names_; ///< Of typedefs, enumerators, and those made here.
};

} // namespace bindgen
