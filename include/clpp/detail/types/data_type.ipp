#pragma once

#include <clpp/detail/types/data_type.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::string spell(const data_type& type) {
    const number_kind kind =
        type.kind == number_kind::any_integer ? number_kind::signed_integer : type.kind;
    for (const scalar_name& scalar : scalar_names) {
        if (scalar.kind == kind && scalar.size == type.scalar_size) {
            return type.lanes == 1 ? concat({scalar.name}) : concat({scalar.name, type.lanes});
        }
    }
    if (type.scalar_size == 0) {
        return "byte";
    }
    if (type.member_kind != number_kind::none) {
        return concat({size_of(type) / type.member_size, " x ", spell(scalar_of(type))});
    }
    return type.alignment == 0
               ? concat({"struct of ", size_of(type), " bytes"})
               : concat({"struct of ", size_of(type), " bytes, aligned to ", type.alignment});
}

CLPP_DETAIL_BODY data_type parse_data_type(std::string_view name) noexcept {
    while (name.ends_with('*') || name.ends_with(' ')) {
        name.remove_suffix(1);
    }
    for (const scalar_name& scalar : scalar_names) {
        std::string_view rest = name;
        unsigned lanes = 1;
        if (take_prefix(rest, scalar.name) &&
            (rest.empty() ||
             (take_number(rest, lanes) && rest.empty() && is_vector_width(lanes)))) {
            return {scalar.kind, scalar.size, lanes};
        }
    }
    return {};
}

} // namespace clpp::detail
