// The types and constants in the header.
#pragma once

#include "model.hpp"

#include <string>

namespace bindgen {

struct type_texts {
    std::string before; ///< For the global namespace: the types that other files may define too.
    std::string inside; ///< For the file's namespace.
    std::string after;  ///< For the global namespace: the names of those types in OpenCL C.
};

type_texts types_text(const interface& shown, const std::string& name_space);

} // namespace bindgen
