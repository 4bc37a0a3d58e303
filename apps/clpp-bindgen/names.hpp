// From the names in OpenCL C to names that C++ can take.
#pragma once

#include "model.hpp"

#include <string>
#include <string_view>

namespace bindgen {

/// Whether `text` is an identifier in ASCII.
bool is_identifier(std::string_view text);

/// Whether `name` is a keyword of C++, a macro on common hosts, or a type that the output needs.
bool is_reserved(std::string_view name);

/// "n_body_cl" for "n-body.cl".
std::string to_identifier(std::string_view text);

/// Sets every `cpp_name`. A name that is reserved or taken gets an underscore at its end.
void choose_cpp_names(interface& shown);

} // namespace bindgen
