/// @file
/// The formats of images.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>

#include <string>
#include <vector>

namespace clpp {

/// The formats that the context has for images of this `type`, such as CL_MEM_OBJECT_IMAGE2D, and
/// these access `flags`; empty if it has no images.
[[nodiscard]] std::vector<cl_image_format>
image_formats(const context& ctx, cl_mem_object_type type, cl_mem_flags flags = CL_MEM_READ_WRITE);

namespace detail {

/// "{CL_RGBA, CL_FLOAT}"
CLPP_DETAIL_COLD std::string spell_format(const cl_image_format& format);

} // namespace detail
} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/image/image_formats.ipp>
#endif
