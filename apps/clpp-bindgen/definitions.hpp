// Writes the definitions of types, in C++ and in OpenCL C.
#pragma once

#include "model.hpp"

#include <string>
#include <unordered_set>

namespace bindgen {

/// A class or a namespace of the output, from which types are named.
struct cpp_scope {
    std::string name_space;
    std::unordered_set<std::string> members{}; ///< They hide the types of the same names.

    /// A type as a template's argument, where an array is a `std::array`.
    [[nodiscard]] std::string spell(const type& of) const;
};

/// A struct, union or enum in C++.
std::string cpp_definition(const type& defined, const std::string& name_space);

/// The same in OpenCL C, after all that it is made of, each in an include guard.
std::string opencl_definition(const type& defined);

} // namespace bindgen
