#pragma once

#include <clpp/format_info.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::string hex_digits(cl_ulong number, std::size_t at_least) {
    std::array<char, 16> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr;
    const std::string text{digits.data(), end};
    return std::string(text.size() < at_least ? at_least - text.size() : 0, '0') + text;
}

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
