// The part of an image that needs no pixel type.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/box.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/base/property_list.hpp>
#include <clpp/detail/device/features.hpp>
#include <clpp/detail/memory/buffer_storage.hpp>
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

/// The answers to the `queries` of each dimension, and 1 for those that there are not.
sizes3 query_sizes(const info_getter auto& get, const sizes3& queries, const char* call) {
    sizes3 size{1, 1, 1};
    for (std::size_t i = 0; i < 3 && queries[i] != 0; ++i) {
        check(get(static_cast<cl_uint>(queries[i]), sizeof(std::size_t), &size[i], nullptr), call);
    }
    return size;
}

/// An image that is yet to be made.
struct image_plan {
    cl_mem_object_type type;
    cl_image_format format;
    std::size_t pixel_size;
    sizes3 size;
    cl_mem_flags flags;
    const void* host = nullptr;
    cl_mem storage = nullptr;
    std::size_t row_pitch = 0;
};

inline cl_image_desc describe(const image_plan& plan) noexcept {
    const sizes3 queries = shape_of(plan.type).size_queries;
    cl_image_desc description{};
    description.image_type = plan.type;
    description.image_width = plan.size[0];
    description.image_height = queries[1] == CL_IMAGE_HEIGHT ? plan.size[1] : 0;
    description.image_depth = queries[2] == CL_IMAGE_DEPTH ? plan.size[2] : 0;
    description.image_array_size = queries[1] == CL_IMAGE_ARRAY_SIZE   ? plan.size[1]
                                   : queries[2] == CL_IMAGE_ARRAY_SIZE ? plan.size[2]
                                                                       : 0;
    description.image_row_pitch = plan.row_pitch;
    description.buffer = plan.storage;
    return description;
}

inline void require_pixel_size(cl_mem image, std::size_t pixel_size, const char* call) {
    const auto get = image_getter(image);
    if (const std::size_t real = query<image_info, CL_IMAGE_ELEMENT_SIZE>(get);
        real != pixel_size) {
        fail<argument_error>(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, call,
                             {"a pixel of the format ",
                              spell_format(query<image_info, CL_IMAGE_FORMAT>(get)), " has ", real,
                              " bytes, but the image's C++ type has ", pixel_size});
    }
}

inline void require_image_size(const context& ctx, const image_plan& plan, const char* call) {
    const image_shape shape = shape_of(plan.type);
    sizes3 limit{};
    for (const device& dev : ctx.devices()) {
        limit = query_sizes(getter_of(dev.get()), shape.limit_queries, "clGetDeviceInfo");
        if (volume(plan.size, call) != 0 && plan.size[0] <= limit[0] && plan.size[1] <= limit[1] &&
            plan.size[2] <= limit[2]) {
            require_allocatable(ctx, byte_size(volume(plan.size, call), plan.pixel_size, call),
                                call);
            return;
        }
    }
    fail<argument_error>(CL_INVALID_IMAGE_SIZE, call,
                         {"an ", shape.name, " has from 1 to ", spell_box(limit), " pixels, not ",
                          spell_box(plan.size)});
}

inline memory create_unchecked(const context& ctx, const image_plan& plan) {
    const cl_image_desc description = describe(plan);
    cl_int status = CL_SUCCESS;
    // NOLINTNEXTLINE(*-const-cast): const memory is only copied.
    cl_mem created = clCreateImage(ctx.get(), plan.flags, &plan.format, &description,
                                   const_cast<void*>(plan.host), &status);
    if (status != CL_SUCCESS) {
        fail_with(status, "clCreateImage",
                  {spell_box(plan.size), " pixels of the format ", spell_format(plan.format),
                   " with the flags ", plan.flags});
    }
    return memory::adopt(created);
}

// A template only so that those who use no image do not compile a vector of formats.
template <class Format = cl_image_format>
void require_possible(const context& ctx, const image_plan& plan, const char* call) {
    require_feature(ctx, has_images, call, "images");
    require_image_size(ctx, plan, call);
    const cl_mem_flags access = plan.flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    for (const Format& known :
         image_formats<Format>(ctx, plan.type, access != 0 ? access : CL_MEM_READ_WRITE)) {
        if (known.image_channel_order == plan.format.image_channel_order &&
            known.image_channel_data_type == plan.format.image_channel_data_type) {
            return;
        }
    }
    fail<unsupported_error>(CL_IMAGE_FORMAT_NOT_SUPPORTED, call,
                            {"the context has no ", shape_of(plan.type).name, " of the format ",
                             spell_format(plan.format),
                             "; clpp::image_formats lists those that it has"});
}

template <class Format = cl_image_format>
cl_mem create_image(const context& ctx, const image_plan& plan) {
    constexpr const char* call = "clCreateImage";
    require_possible<Format>(ctx, plan, call);
    if (plan.host != nullptr || plan.storage != nullptr) {
        // Only the driver knows every format's size, and must tell before it reads the pixels.
        const memory probe =
            create_unchecked(ctx, {CL_MEM_OBJECT_IMAGE2D,
                                   plan.format,
                                   0,
                                   {1, 1, 1},
                                   plan.flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)});
        require_pixel_size(probe.get(), plan.pixel_size, call);
    }
    memory created = create_unchecked(ctx, plan);
    require_pixel_size(created.get(), plan.pixel_size, call);
    return created.detach();
}

template <class Format = cl_image_format>
cl_mem create_image(const context& ctx, const image_plan& plan, property_list properties) {
    constexpr const char* call = "clCreateImageWithProperties";
    require_feature(ctx, has_version<3, 0>, call, "images with properties");
    require_possible<Format>(ctx, plan, call);
    const cl_image_desc description = describe(plan);
    cl_int status = CL_SUCCESS;
    memory created = memory::adopt(
        clCreateImageWithProperties(ctx.get(), properties.closed(call).data(), plan.flags,
                                    &plan.format, &description, nullptr, &status));
    check(status, call);
    require_pixel_size(created.get(), plan.pixel_size, call);
    return created.detach();
}

inline void require_row_alignment(const context& ctx, std::size_t row) {
    constexpr const char* call = "clCreateImage";
    require_feature(
        ctx,
        [](const device& dev) {
            return dev.has_extension("cl_khr_image2d_from_buffer") ||
                   dev.opencl_version().major == 2;
        },
        call, "2D images from buffers");
    for (const device& dev : ctx.devices()) {
        const cl_uint alignment = dev.get_info<device_info::image_pitch_alignment>();
        if (alignment != 0 && row % alignment != 0) {
            fail<argument_error>(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, call,
                                 {"the buffer's rows must be a multiple of ", alignment,
                                  " pixels long (CL_DEVICE_IMAGE_PITCH_ALIGNMENT), not ", row});
        }
    }
}

/// The pixels of an image that a command works on.
struct image_region {
    cl_mem memory;
    box pixels;
};

} // namespace clpp::detail
