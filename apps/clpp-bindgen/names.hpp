// From the names in OpenCL C to names that C++ can take.
#pragma once

#include "model.hpp"

#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace bindgen {

/// Whether `text` is an identifier in ASCII.
bool is_identifier(std::string_view text);

/// Whether `name` starts with one of the space-separated `prefixes`.
bool starts_with_any(std::string_view name, std::string_view prefixes);

/// Whether `name` is a keyword of C++, a macro on common hosts, or a type that the output needs.
bool is_reserved(std::string_view name);

/// "n_body_cl" for "n-body.cl".
std::string to_identifier(std::string_view text);

/// Sets every `cpp_name`. A name that is reserved or taken gets an underscore at its end.
void choose_cpp_names(interface& shown);

/// Text for the start and the end of an output, between which no macro of the host has one of the
/// `names`.
std::pair<std::string, std::string> without_macros(const std::set<std::string>& names);

} // namespace bindgen
