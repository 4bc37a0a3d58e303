#pragma once

#include <clpp/detail/memory/image_storage.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY sizes3 query_sizes(any_getter get, const sizes3& queries, const char* call) {
    sizes3 size{1, 1, 1};
    for (std::size_t i = 0; i < 3 && queries[i] != 0; ++i) {
        check(get(static_cast<cl_uint>(queries[i]), sizeof(std::size_t), &size[i], nullptr), call);
    }
    return size;
}

CLPP_DETAIL_BODY cl_image_desc describe(const image_plan& plan) noexcept {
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

CLPP_DETAIL_BODY void require_pixel_size(cl_mem image, std::size_t pixel_size, const char* call) {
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
    // Const memory is only copied.
    cl_mem created = clCreateImage(ctx.get(), plan.flags, &plan.format, &description,
                                   const_cast<void*>(plan.host), &status);
    if (status != CL_SUCCESS) {
        fail_with(status, "clCreateImage",
                  {spell_box(plan.size), " pixels of the format ", spell_format(plan.format),
                   " with the flags ", plan.flags});
    }
    return memory::adopt(created);
}

CLPP_DETAIL_BODY void require_possible(const context& ctx, const image_plan& plan,
                                       const char* call) {
    require_feature(ctx, has_images, call, "images");
    require_image_size(ctx, plan, call);
    const cl_mem_flags access = plan.flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    for (const cl_image_format& known :
         image_formats(ctx, plan.type, access != 0 ? access : CL_MEM_READ_WRITE)) {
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

CLPP_DETAIL_BODY cl_mem create_image(const context& ctx, const image_plan& plan) {
    constexpr const char* call = "clCreateImage";
    require_possible(ctx, plan, call);
    if (plan.host != nullptr || plan.storage != nullptr) {
        // With too small a pixel type, the driver would read past the end of the memory. Only it
        // knows the size of every format, so it is asked with an image of one pixel.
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

CLPP_DETAIL_BODY cl_mem create_image_like(const image_region& whole, cl_mem_object_type type,
                                          std::size_t pixel_size) {
    constexpr cl_mem_flags access = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
    const context ctx = context::retain(owner_of(whole.memory));
    image_plan plan{type, query<image_info, CL_IMAGE_FORMAT>(image_getter(whole.memory)),
                    pixel_size, whole.pixels.size,
                    query<mem_info, CL_MEM_FLAGS>(getter_of(whole.memory)) & access};
    memory storage;
    if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        storage = memory::adopt(create_buffer(ctx, plan.size[0], pixel_size, plan.flags, nullptr));
        plan.storage = storage.get();
    }
    return create_image(ctx, plan);
}

CLPP_DETAIL_BODY void require_row_alignment(const context& ctx, std::size_t row) {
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

} // namespace clpp::detail
