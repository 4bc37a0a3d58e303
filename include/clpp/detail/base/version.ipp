#pragma once

#include <clpp/version.hpp>

namespace clpp {

CLPP_DETAIL_BODY std::string to_string(const version& number) {
    return detail::concat({number.major, ".", number.minor, ".", number.patch});
}

CLPP_DETAIL_BODY version detail::parse_version(std::string_view text) noexcept {
    while (!text.empty() && !is_digit(text.front())) {
        text.remove_prefix(1);
    }
    version number;
    if (take_number(text, number.major) && take_prefix(text, ".")) {
        take_number(text, number.minor);
    }
    return number;
}

} // namespace clpp
