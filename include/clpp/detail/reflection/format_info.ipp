#pragma once

#include <clpp/format_info.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::string enumerator_name(std::span<const named_constant> enumerators,
                                             cl_long value) {
    for (const named_constant& enumerator : enumerators) {
        if (enumerator.value == value) {
            return std::string{enumerator.name};
        }
    }
    return value < 0 ? std::to_string(value) : "0x" + hex_digits(static_cast<cl_ulong>(value));
}

CLPP_DETAIL_BODY std::vector<std::string> flag_names(std::span<const named_constant> flags,
                                                     cl_ulong bits) {
    std::vector<std::string> names;
    for (const named_constant& flag : flags) {
        if (const auto mask = static_cast<cl_ulong>(flag.value); (bits & mask) != 0) {
            names.emplace_back(flag.name);
            bits &= ~mask;
        }
    }
    if (bits != 0) {
        names.push_back("0x" + hex_digits(bits));
    }
    return names;
}

} // namespace clpp::detail
