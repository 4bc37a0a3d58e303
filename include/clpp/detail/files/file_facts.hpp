#pragma once

#include <cstdint>

namespace clpp::detail {

/// What the operating system knows about a path.
struct file_facts {
    bool is_file = false; ///< A regular one.
    bool is_folder = false;
    bool is_trusted = false; ///< The user's or the administrator's, and not for all to write.
    std::uint64_t size = 0;
    double modified = 0; ///< In seconds since 1970.
};

} // namespace clpp::detail
