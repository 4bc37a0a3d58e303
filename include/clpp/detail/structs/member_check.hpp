// Compares the members of a CLPP_STRUCT with those of a kernel's struct.
#pragma once

#include <clpp/detail/argument/signature.hpp>
#include <clpp/detail/types/data_type.hpp>

#include <cstddef>
#include <string_view>

namespace clpp::detail {

struct struct_member {
    std::string_view name;
    std::size_t offset;
    data_type type;
};

/// Throws `argument_error` unless the struct of the kernel's parameter `index` has each of the
/// `given` members. The first check of a struct compiles the kernel's source again.
void check_members(const struct_members& given, const signature& kernel, std::size_t index);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/structs/member_check.ipp>
#endif
