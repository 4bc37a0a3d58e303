#pragma once

#include <clpp/detail/image/image_constants.hpp>
#include <clpp/image_formats.hpp>

#include <span>

namespace clpp {

CLPP_DETAIL_BODY std::vector<cl_image_format>
image_formats(const context& ctx, cl_mem_object_type type, cl_mem_flags flags) {
    constexpr const char* call = "clGetSupportedImageFormats";
    cl_uint size = 0;
    check(clGetSupportedImageFormats(detail::raw(ctx, call), flags, type, 0, nullptr, &size), call);
    detail::require_plausible_size(size * sizeof(cl_image_format));
    std::vector<cl_image_format> formats(size);
    if (size != 0) {
        check(clGetSupportedImageFormats(ctx.get(), flags, type, size, formats.data(), nullptr),
              call);
    }
    return formats;
}

} // namespace clpp

namespace clpp::detail {

CLPP_DETAIL_COLD inline std::string spell_constant(std::span<const named_constant> constants,
                                                   cl_uint value) {
    for (const named_constant& known : constants) {
        if (known.value == value) {
            return std::string{known.name};
        }
    }
    return concat({value});
}

CLPP_DETAIL_BODY std::string spell_format(const cl_image_format& format) {
    return concat({"{", spell_constant(constants::channel_orders, format.image_channel_order), ", ",
                   spell_constant(constants::channel_types, format.image_channel_data_type), "}"});
}

} // namespace clpp::detail
