// What a build_options holds.
#pragma once

#include <string>
#include <vector>

namespace clpp::detail {

struct build_request;
struct named_type;

/// The type of `build_with_files`, which brings the whole machinery for includes with it. Builds
/// call it through a pointer, so that a program that has no files compiles and links none of that.
using file_builder = void(const build_request&);

/// The type of `resolve_parameter_types`, which is called through a pointer for the same reason.
using type_resolver = std::vector<named_type>(const build_request&);

struct build_settings {
    std::string text;
    std::vector<std::string> include_dirs;
    std::vector<std::string> dependencies;
    file_builder* builder = nullptr; ///< Set with the first of `include_dirs`.
    type_resolver* resolver = nullptr;
    bool argument_info = true;
};

} // namespace clpp::detail
