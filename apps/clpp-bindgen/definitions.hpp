// Writes the definitions of types, in C++ and in OpenCL C.
#pragma once

#include "model.hpp"

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace bindgen {

/// The namespace of each type that other files may define too.
using shared_types = std::unordered_map<const type*, std::string>;

/// A class or a namespace of the output, from which types are named.
struct cpp_scope {
    std::string name_space;
    std::unordered_set<std::string> members{}; ///< They hide the types of the same names.
    /// Set outside the file's namespace, where neither its typedefs nor its own types can be named.
    const shared_types* shared = nullptr;

    /// A type as a template's argument, where an array is a `std::array`.
    [[nodiscard]] std::string spell(const type& of) const;
};

/// A struct, union or enum in C++.
std::string cpp_definition(const type& defined, const cpp_scope& scope);

/// The same in OpenCL C, after all that it is made of, each in an include guard.
std::string opencl_definition(const type& defined);

} // namespace bindgen
