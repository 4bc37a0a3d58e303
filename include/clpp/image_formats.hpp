/// @file
/// The formats of images.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/device/features.hpp>

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clpp {

/// The formats that the context has for images of this `type`, such as CL_MEM_OBJECT_IMAGE2D, and
/// these access `flags`; empty if it has no images.
template <std::same_as<cl_image_format> Format = cl_image_format>
[[nodiscard]] std::vector<Format> image_formats(const context& ctx, cl_mem_object_type type,
                                                cl_mem_flags flags = CL_MEM_READ_WRITE) {
    constexpr const char* call = "clGetSupportedImageFormats";
    cl_uint size = 0;
    check(clGetSupportedImageFormats(detail::raw(ctx, call), flags, type, 0, nullptr, &size), call);
    detail::require_believable(size * sizeof(Format));
    std::vector<Format> formats(size);
    if (size != 0) {
        check(clGetSupportedImageFormats(ctx.get(), flags, type, size, formats.data(), nullptr),
              call);
    }
    return formats;
}

namespace detail {

// Both kinds of constant are numbered from the first on, so their names and sizes are lists.
inline constexpr std::string_view order_names =
    "R A RG RA RGB RGBA BGRA ARGB INTENSITY LUMINANCE Rx RGx RGBx DEPTH DEPTH_STENCIL sRGB sRGBx "
    "sRGBA sBGRA ABGR";
inline constexpr std::string_view channel_type_names =
    "SNORM_INT8 SNORM_INT16 UNORM_INT8 UNORM_INT16 UNORM_SHORT_565 UNORM_SHORT_555 "
    "UNORM_INT_101010 "
    "SIGNED_INT8 SIGNED_INT16 SIGNED_INT32 UNSIGNED_INT8 UNSIGNED_INT16 UNSIGNED_INT32 HALF_FLOAT "
    "FLOAT UNORM_INT24 UNORM_INT_101010_2";

CLPP_DETAIL_COLD inline std::string spell_constant(cl_uint value, cl_uint first,
                                                   std::string_view names) {
    for (cl_uint candidate = first; !names.empty(); ++candidate) {
        if (const std::string_view name = take_until(names, ' '); candidate == value) {
            return concat({"CL_", name});
        }
    }
    return concat({value});
}

CLPP_DETAIL_COLD inline std::string spell_format(const cl_image_format& format) {
    return concat(
        {"{", spell_constant(format.image_channel_order, CL_R, order_names), ", ",
         spell_constant(format.image_channel_data_type, CL_SNORM_INT8, channel_type_names), "}"});
}

} // namespace detail
} // namespace clpp
