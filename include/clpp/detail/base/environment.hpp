#pragma once

#include <clpp/detail/base/attributes.hpp>

#include <cstdlib>
#include <string_view>

namespace clpp::detail {

/// The value of an environment variable; empty if it is not set.
inline std::string_view environment(const char* name) noexcept {
    CLPP_DETAIL_ALLOW_DEPRECATED_BEGIN // MSVC deprecates getenv.
    const char* value = std::getenv(name);
    CLPP_DETAIL_ALLOW_DEPRECATED_END
    return value != nullptr ? value : "";
}

} // namespace clpp::detail
