#pragma once

#include <clpp/detail/argument/signature.hpp>

#include <cstddef>
#include <optional>

namespace clpp::detail {

inline bool comes_from_il(cl_kernel kernel) {
    const auto get = getter_of(query_raw<cl_program>(kernel, kernel_info::program));
    const auto size_of_answer = [&](program_info name) {
        std::size_t size = 0;
        const cl_int status = get(static_cast<cl_uint>(name), 0, nullptr, &size);
        // An adopted kernel may have outlived its program: see quirk::forgets_released_objects.
        if (!means_unsupported(status) && status != CL_INVALID_PROGRAM) {
            check(status, "clGetProgramInfo");
        }
        return size;
    };
    return size_of_answer(program_info::source) <= 1 && size_of_answer(program_info::il) != 0;
}

CLPP_DETAIL_BODY std::string_view own_type_name(const parameter& described) noexcept {
    std::string_view name = described.type;
    const bool is_pointer = name.ends_with('*');
    name.remove_suffix(is_pointer ? 1 : 0);
    while (name.ends_with(' ')) {
        name.remove_suffix(1);
    }
    // Images and pipes have no data type. A name with `*`, `(`, `[` or `<` is an array, a pointer
    // or an unnamed struct, which cannot be asked about.
    const bool has_data = is_pointer || described.address == CL_KERNEL_ARG_ADDRESS_PRIVATE;
    const bool is_own = has_data && !described.is_guessed &&
                        name.find_first_of("*([<") == std::string_view::npos &&
                        !has_word("void sampler_t queue_t", name) &&
                        parse_data_type(name).kind == number_kind::none;
    return is_own ? name : std::string_view{};
}

CLPP_DETAIL_BODY void resolve(signature& kernel, const std::vector<named_type>& types) noexcept {
    for (parameter& described : kernel.parameters) {
        const std::string_view name = types.empty() ? "" : own_type_name(described);
        for (const named_type& known : types) {
            if (known.name == name) {
                described.resolved = known.meaning;
            }
        }
    }
}

CLPP_DETAIL_BODY signature read_signature(cl_kernel kernel) {
    const cl_uint size = query<kernel_info, CL_KERNEL_NUM_ARGS>(getter_of(kernel));
    require_plausible_size(size * sizeof(parameter));
    signature result{query<kernel_info, CL_KERNEL_FUNCTION_NAME>(getter_of(kernel)),
                     std::vector<parameter>(size)};
    std::optional<bool> from_il; // Asked only of a driver that describes a parameter.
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
        if (!from_il) {
            from_il = comes_from_il(kernel);
        }
        // See quirk::argument_info_is_guessed and quirk::pointers_are_opaque. A binary does not
        // tell that it was made of SPIR-V, but a parameter in a source always has a name.
        described.is_guessed = *from_il || described.name.empty() || type->starts_with("__opaque");
    }
    return result;
}

CLPP_DETAIL_BODY data_type data_of(const parameter& described) noexcept {
    return size_of(described.resolved) != 0 ? described.resolved : parse_data_type(described.type);
}

} // namespace clpp::detail
