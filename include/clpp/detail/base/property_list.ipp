#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/property_list.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::vector<cl_ulong>
property_list::closed(const char* call, std::initializer_list<cl_ulong> itself) const {
    constexpr std::size_t longest = 128;
    if (size_ > longest) {
        fail<argument_error>(
            CL_INVALID_PROPERTY, call,
            {"a list of properties holds at most ", longest, " numbers, not ", size_});
    }
    return close_properties<cl_ulong>({first_, size_}, call, itself);
}

} // namespace clpp::detail
