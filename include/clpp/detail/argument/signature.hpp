// A kernel's parameters, as the driver describes them.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/detail/types/data_type.hpp>

#include <string>
#include <string_view>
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
    data_type resolved{}; ///< What a typedef or a struct is, where that can be known.
};

/// The type of the value or of the elements, as far as it is known.
data_type data_of(const parameter& described) noexcept;

class parameter_resolver;

struct signature {
    std::string kernel_name;
    std::vector<parameter> parameters;
    /// Whom to ask about the members of a struct. The kernel keeps both alive.
    parameter_resolver* resolver = nullptr;
    cl_program program = nullptr;
};

inline auto argument_getter(cl_kernel kernel, cl_uint index) noexcept {
    return bind_getter(clGetKernelArgInfo, kernel, index);
}

/// "real" or "struct body", if the program defines the type of the value or of the elements.
CLPP_DETAIL_COLD std::string_view own_type_name(const parameter& described) noexcept;

CLPP_DETAIL_COLD void resolve(signature& kernel, const std::vector<named_type>& types) noexcept;

CLPP_DETAIL_COLD signature read_signature(cl_kernel kernel);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/argument/signature.ipp>
#endif
