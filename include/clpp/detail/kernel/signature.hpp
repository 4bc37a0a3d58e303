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
};

struct signature {
    std::string kernel_name;
    std::vector<parameter> parameters;
};

inline auto argument_getter(cl_kernel kernel, cl_uint index) noexcept {
    return bind_getter(clGetKernelArgInfo, kernel, index);
}

CLPP_DETAIL_COLD inline signature read_signature(cl_kernel kernel) {
    const cl_uint size = query<kernel_info, CL_KERNEL_NUM_ARGS>(getter_of(kernel));
    require_believable(size * sizeof(parameter));
    signature result{query<kernel_info, CL_KERNEL_FUNCTION_NAME>(getter_of(kernel)),
                     std::vector<parameter>(size)};
    for (cl_uint i = 0; i < size; ++i) {
        const auto get = argument_getter(kernel, i);
        // The type's name is asked for first: it is what drivers drop when they keep the rest.
        const auto type = try_query<kernel_arg_info, CL_KERNEL_ARG_TYPE_NAME>(get);
        if (!type || type->empty()) {
            continue;
        }
        parameter& described = result.parameters[i];
        described.address = query<kernel_arg_info, CL_KERNEL_ARG_ADDRESS_QUALIFIER>(get);
        described.access = query<kernel_arg_info, CL_KERNEL_ARG_ACCESS_QUALIFIER>(get);
        described.qualifiers = query<kernel_arg_info, CL_KERNEL_ARG_TYPE_QUALIFIER>(get);
        described.type = *type;
        described.name = try_query<kernel_arg_info, CL_KERNEL_ARG_NAME>(get).value_or("");
    }
    return result;
}

} // namespace clpp::detail
