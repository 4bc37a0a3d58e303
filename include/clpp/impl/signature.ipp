#pragma once

#include <clpp/detail/kernel/signature.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY signature read_signature(cl_kernel kernel) {
    const cl_uint size = query<kernel_info, CL_KERNEL_NUM_ARGS>(getter_of(kernel));
    require_believable(size * sizeof(parameter));
    signature result{query<kernel_info, CL_KERNEL_FUNCTION_NAME>(getter_of(kernel)),
                     std::vector<parameter>(size)};
    for (cl_uint i = 0; i < size; ++i) {
        const auto get = argument_getter(kernel, i);
        // Some drivers answer the other queries, but have no name for the type. That is no use.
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
