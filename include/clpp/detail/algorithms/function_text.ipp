#pragma once

#include <clpp/detail/algorithms/function_text.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/error.hpp>

#include <algorithm>

namespace clpp::detail {

CLPP_DETAIL_BODY std::shared_ptr<const function_text>
make_function_text(std::string name, std::string text,
                   std::initializer_list<signature_type> types) {
    if (name.empty() || is_digit(name.front()) ||
        !std::all_of(name.begin(), name.end(), is_name_character)) {
        fail<argument_error>(CL_INVALID_VALUE, "clpp::function",
                             {"\"", name, "\" is no identifier; the name goes before the text"});
    }
    if (text.find('\0') != std::string::npos) {
        fail<argument_error>(CL_INVALID_VALUE, "clpp::function",
                             {"the text of ", name, " has a NUL in it"});
    }
    constexpr std::string_view separator{"\0", 1};
    std::string key = concat({name, separator, text, separator});
    for (const signature_type& one : types) {
        append(key, {one.name, separator, one.definition, separator,
                     one.members != nullptr ? one.members->digest : 0U, separator});
    }
    return std::make_shared<const function_text>(
        function_text{std::move(name), std::move(text), types, std::move(key)});
}

} // namespace clpp::detail
