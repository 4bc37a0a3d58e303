#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/files/path_parameter.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY path_list::path_list(std::initializer_list<path_text> several) {
    for (const path_text& one : several) {
        add(one);
    }
}

CLPP_DETAIL_BODY void path_list::add(const path_text& one) { texts.push_back(one.text); }

} // namespace clpp::detail
