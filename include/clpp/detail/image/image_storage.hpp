// The part of an image that needs no pixel type.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/box.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/base/property_list.hpp>
#include <clpp/detail/device/features.hpp>
#include <clpp/detail/memory/buffer_storage.hpp>
#include <clpp/detail/types/data_type.hpp>
#include <clpp/image_formats.hpp>
#include <clpp/memory.hpp>

#include <cstddef>

namespace clpp::detail {

/// What tells the six kinds of image apart. For each dimension, it has the query of an image's
/// size and that of the device's limit.
struct image_shape {
    const char* name = nullptr; ///< As in OpenCL C, without "_t".
    std::size_t dimensions = 0;
    sizes3 size_queries{};
    sizes3 limit_queries{};
};

constexpr image_shape shape_of(cl_mem_object_type type) noexcept {
    constexpr std::size_t width = CL_DEVICE_IMAGE2D_MAX_WIDTH;
    constexpr std::size_t height = CL_DEVICE_IMAGE2D_MAX_HEIGHT;
    constexpr std::size_t layers = CL_DEVICE_IMAGE_MAX_ARRAY_SIZE;
    switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
        return {"image1d", 1, {CL_IMAGE_WIDTH}, {width}};
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
        return {"image1d_buffer", 1, {CL_IMAGE_WIDTH}, {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE}};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
        return {"image1d_array", 2, {CL_IMAGE_WIDTH, CL_IMAGE_ARRAY_SIZE}, {width, layers}};
    case CL_MEM_OBJECT_IMAGE2D:
        return {"image2d", 2, {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT}, {width, height}};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
        return {"image2d_array",
                3,
                {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_ARRAY_SIZE},
                {width, height, layers}};
    case CL_MEM_OBJECT_IMAGE3D:
        return {"image3d",
                3,
                {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH},
                {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                 CL_DEVICE_IMAGE3D_MAX_DEPTH}};
    default:
        return {};
    }
}

inline auto image_getter(cl_mem image) noexcept { return bind_getter(clGetImageInfo, image); }

/// For `get_info_as`.
template <class Derived>
auto getter_for(image_info /*family*/, const handle<Derived, cl_mem>& image) {
    return image_getter(raw(image, "clGetImageInfo"));
}

/// The answer to the query of each dimension, and 1 for a dimension that the image does not have.
sizes3 query_sizes(any_getter get, const sizes3& queries, const char* call);

/// An image that is yet to be made.
struct image_plan {
    cl_mem_object_type type;
    cl_image_format format;
    data_type pixel;
    sizes3 size;
    cl_mem_flags flags;
    const void* host = nullptr;
    cl_mem storage = nullptr;
    std::size_t row_pitch = 0;
};

cl_image_desc describe(const image_plan& plan) noexcept;

/// Throws unless the C++ type `pixel` has the size of the image's pixels and the same kind of
/// number.
void require_pixel_type(cl_mem image, const data_type& pixel, const char* call);

/// Throws unless the context has images of this size and format.
void require_possible(const context& ctx, const image_plan& plan, const char* call);

memory create_image(const context& ctx, const image_plan& plan);

/// An image in the memory of the buffer `storage`.
memory create_image_in(const memory& storage, image_plan plan);

inline memory create_image_with(const context& ctx, const image_plan& plan,
                                const property_list& properties) {
    constexpr const char* call = "clCreateImageWithProperties";
    require_feature(ctx, has_version<3, 0>, call, "images with properties");
    require_possible(ctx, plan, call);
    const cl_image_desc description = describe(plan);
    cl_int status = CL_SUCCESS;
    memory created = memory::adopt(
        clCreateImageWithProperties(ctx.get(), properties.closed(call).data(), plan.flags,
                                    &plan.format, &description, nullptr, &status));
    check(status, call);
    require_pixel_type(created.get(), plan.pixel, call);
    resource_access::of(created) = make_resource(ctx);
    return created;
}

void require_row_alignment(const context& ctx, std::size_t row);

/// The pixels of an image that a command works on.
struct image_region {
    cl_mem memory;
    box pixels;
    resource* shared = nullptr;
};

/// A new image of undefined pixels, otherwise like `whole`.
memory create_image_like(const image_region& whole, cl_mem_object_type type,
                         const data_type& pixel);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/image/image_storage.ipp>
#endif
