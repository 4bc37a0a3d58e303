// A `clpp::function`, without its C++ types.
#pragma once

#include <clpp/detail/algorithms/element_type.hpp>
#include <clpp/struct.hpp>
#include <clpp/type_name.hpp>

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

/// A parameter or the result.
struct signature_type {
    element_type type;
    std::string_view name;
    std::string_view definition;
    const struct_members* members; ///< NULL unless it is a struct whose members are known.
};

template <class T>
inline constexpr signature_type signature_type_of = [] {
    using value = device_value<T>;
    if constexpr (std::same_as<value, bool>) {
        return signature_type{element_type_of<bool>, "bool", {}, nullptr};
    } else {
        return signature_type{element_type_of<value>, type_name<value>, type_definition<value>,
                              members_of_struct<value>};
    }
}();

struct function_text {
    std::string name;
    std::string text;
    std::vector<signature_type> types; ///< The result's, and then the parameters'.
    std::string key;                   ///< All of the above, to tell functions apart.
};

/// Throws unless `name` is an identifier, and `text` has no NUL.
std::shared_ptr<const function_text>
make_function_text(std::string name, std::string text, std::initializer_list<signature_type> types);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/function_text.ipp>
#endif
