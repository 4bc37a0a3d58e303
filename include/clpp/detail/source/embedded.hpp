// What the headers that clpp_embed_kernels generates are made of.
#pragma once

#include <clpp/source.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace clpp::detail {

struct embedded_file {
    std::string_view path;
    const unsigned char* bytes;
    std::size_t size;
};

/// The file that an `#include` was found to mean when the program was built.
struct embedded_include {
    std::string_view includer;
    std::string_view header;
    std::string_view path;
};

struct embedded_files {
    std::span<const embedded_file> files;
    std::span<const embedded_include> includes;

    /// This runs before `main`, where nobody can catch, so an error waits for the build.
    [[nodiscard]] source load(const std::string& path) const;
};

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/embedded.ipp>
#endif
