// The table of files that clpp_embed_kernels and clpp_bind_kernels compile into a program.
#pragma once

#include <clpp/source.hpp>

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace clpp::detail {

struct file_table;

/// A path, and a file's bytes or a link's target. A long file goes on in rows of the same path.
struct embedded_row {
    const char* path;
    std::string_view value;
};

class embedded_files {
public:
    /// See `file_table` for the parameters.
    embedded_files(std::string_view base, std::span<const embedded_row> files,
                   std::span<const embedded_row> links, std::span<const char* const> folders);

    /// This may run before `main`, where nobody can catch. So an error is thrown only when the
    /// source is used.
    [[nodiscard]] source load(const std::string& path) const;

private:
    std::shared_ptr<const file_table> table_;
};

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/generated/embedded.ipp>
#endif
