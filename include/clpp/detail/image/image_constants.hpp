// The names of the channel orders and types of image formats.
#pragma once

#include <clpp/named_constant.hpp>

#include <array>

namespace clpp::detail::constants {

inline constexpr auto channel_orders = std::to_array<named_constant>({
    {0x10B0, "CL_R"},         {0x10B1, "CL_A"},     {0x10B2, "CL_RG"},
    {0x10B3, "CL_RA"},        {0x10B4, "CL_RGB"},   {0x10B5, "CL_RGBA"},
    {0x10B6, "CL_BGRA"},      {0x10B7, "CL_ARGB"},  {0x10B8, "CL_INTENSITY"},
    {0x10B9, "CL_LUMINANCE"}, {0x10BA, "CL_Rx"},    {0x10BB, "CL_RGx"},
    {0x10BC, "CL_RGBx"},      {0x10BD, "CL_DEPTH"}, {0x10BE, "CL_DEPTH_STENCIL"},
    {0x10BF, "CL_sRGB"},      {0x10C0, "CL_sRGBx"}, {0x10C1, "CL_sRGBA"},
    {0x10C2, "CL_sBGRA"},     {0x10C3, "CL_ABGR"},
});

inline constexpr auto channel_types = std::to_array<named_constant>({
    {0x10D0, "CL_SNORM_INT8"},
    {0x10D1, "CL_SNORM_INT16"},
    {0x10D2, "CL_UNORM_INT8"},
    {0x10D3, "CL_UNORM_INT16"},
    {0x10D4, "CL_UNORM_SHORT_565"},
    {0x10D5, "CL_UNORM_SHORT_555"},
    {0x10D6, "CL_UNORM_INT_101010"},
    {0x10D7, "CL_SIGNED_INT8"},
    {0x10D8, "CL_SIGNED_INT16"},
    {0x10D9, "CL_SIGNED_INT32"},
    {0x10DA, "CL_UNSIGNED_INT8"},
    {0x10DB, "CL_UNSIGNED_INT16"},
    {0x10DC, "CL_UNSIGNED_INT32"},
    {0x10DD, "CL_HALF_FLOAT"},
    {0x10DE, "CL_FLOAT"},
    {0x10DF, "CL_UNORM_INT24"},
    {0x10E0, "CL_UNORM_INT_101010_2"},
});

} // namespace clpp::detail::constants
