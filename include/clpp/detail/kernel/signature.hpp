// A kernel's parameters, as the driver describes them.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/info/query.hpp>

#include <string>
#include <vector>

namespace clpp::detail {

struct parameter {
    cl_kernel_arg_address_qualifier address = 0; ///< 0 where the driver does not tell.
    cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    std::string type;
    std::string name;
    /// Whether the driver made `type` and `qualifiers` up without the source. Then only the kind of
    /// the parameter holds, and for a value its size and whether it is an integer.
    bool is_guessed = false;
};

struct signature {
    std::string kernel_name;
    std::vector<parameter> parameters;
};

inline auto argument_getter(cl_kernel kernel, cl_uint index) noexcept {
    return bind_getter(clGetKernelArgInfo, kernel, index);
}

CLPP_DETAIL_COLD signature read_signature(cl_kernel kernel);

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/signature.ipp>
#endif
