// What the headers that clpp_embed_kernels generates are made of.
#pragma once

#include <clpp/source.hpp>

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

namespace clpp::detail {

struct file_table;

struct embedded_file {
    std::string_view path;
    const unsigned char* bytes;
    std::size_t size;
};

struct embedded_link {
    std::string_view path;
    std::string_view target;
};

/// The files of one call of clpp_embed_kernels: see `file_table`.
class embedded_files {
public:
    embedded_files(std::string_view base, std::initializer_list<embedded_file> files,
                   std::initializer_list<embedded_link> links,
                   std::initializer_list<std::string_view> folders);

    /// This runs before `main`, where nobody can catch, so an error waits for the build.
    [[nodiscard]] source load(const std::string& path) const;

private:
    std::shared_ptr<const file_table> table_;
};

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/embedded.ipp>
#endif
