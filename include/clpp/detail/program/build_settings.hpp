// What a build_options holds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace clpp::detail {

struct build_request;

/// The type of `build_with_files`, which brings the whole machinery for includes with it. Builds
/// call it through a pointer, so that a program that has no files compiles and links none of that.
using file_builder = void(const build_request&);

/// When the compiler is asked what the typedefs and structs in the kernels' signatures are.
enum class type_resolution : std::uint8_t {
    at_first_kernel,
    at_build,
    never, ///< The build itself confirms them, as that of bound kernels does.
};

struct build_settings {
    std::string text;
    std::vector<std::string> include_dirs;
    std::vector<std::string> dependencies;
    file_builder* builder = nullptr; ///< Set with the first of `include_dirs`.
    type_resolution types = type_resolution::at_first_kernel;
    bool argument_info = true;
};

} // namespace clpp::detail
