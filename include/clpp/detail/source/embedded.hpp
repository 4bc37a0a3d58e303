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

/// A `file_provider` over those tables.
struct embedded_files {
    std::span<const embedded_file> files;
    std::span<const embedded_include> includes;

    [[nodiscard]] std::string find(const std::string& includer, std::string_view header) const {
        for (const embedded_include& include : includes) {
            if (include.includer == includer && include.header == header) {
                return std::string{include.path};
            }
        }
        return {};
    }

    static std::string identify(const std::string& path) { return path; }

    std::string read(const std::string& path, std::string& bytes) const {
        for (const embedded_file& file : files) {
            if (file.path == path) {
                bytes.assign(reinterpret_cast<const char*>(file.bytes), file.size);
                return {};
            }
        }
        return "it is not embedded";
    }

    /// This runs before `main`, where nobody can catch, so an error waits for the build.
    [[nodiscard]] source load(const std::string& path) const {
        try {
            return access::make<source>(
                path, expander<embedded_files>{*this, "clpp_embed_kernels"}.expand_file(path));
        } catch (const error& failure) {
            return {path, concat({"#error \"", quotable(failure.what()), "\"\n"})};
        }
    }
};

} // namespace clpp::detail
