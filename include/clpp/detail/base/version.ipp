#pragma once

#include <clpp/version.hpp>

namespace clpp {

CLPP_DETAIL_BODY std::string to_string(const version& number) {
    return detail::concat({number.major, ".", number.minor, ".", number.patch});
}

} // namespace clpp
