#pragma once

#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/image/image_storage.hpp>

#include <memory>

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

/// The number that each channel is stored as. It is unknown where channels share their bytes.
inline data_type channel_of(cl_channel_type type) noexcept {
    switch (type) {
    case CL_SNORM_INT8:
    case CL_SIGNED_INT8:
        return data_type_of<cl_char>();
    case CL_SNORM_INT16:
    case CL_SIGNED_INT16:
        return data_type_of<cl_short>();
    case CL_SIGNED_INT32:
        return data_type_of<cl_int>();
    case CL_UNORM_INT8:
    case CL_UNSIGNED_INT8:
        return data_type_of<cl_uchar>();
    case CL_UNORM_INT16:
    case CL_UNSIGNED_INT16:
        return data_type_of<cl_ushort>();
    case CL_UNSIGNED_INT32:
        return data_type_of<cl_uint>();
    case CL_HALF_FLOAT:
        return data_type_of<half>();
    case CL_FLOAT:
        return data_type_of<float>();
    default:
        return {};
    }
}

inline bool holds_channels(const data_type& pixel, const data_type& channel) noexcept {
    const data_type number = scalar_of(pixel);
    const bool is_raw_bytes = pixel.member_size == 1 && number.kind != number_kind::signed_integer;
    if (number.kind == number_kind::none || is_raw_bytes) {
        return true;
    }
    // One integer may hold all channels, as a cl_uint does those of an RGBA8 pixel.
    const bool is_packed =
        number.kind != number_kind::floating && channel.kind != number_kind::floating &&
        number.scalar_size == size_of(pixel) && number.scalar_size != channel.scalar_size;
    return is_packed || (channel.kind == number_kind::none ? number.kind != number_kind::floating
                                                           : same_numbers(number, channel));
}

CLPP_DETAIL_BODY void require_pixel_type(cl_mem image, const data_type& pixel, const char* call) {
    const auto get = image_getter(image);
    const cl_image_format format = query<image_info, CL_IMAGE_FORMAT>(get);
    const std::size_t size = size_of(pixel);
    if (const std::size_t real = query<image_info, CL_IMAGE_ELEMENT_SIZE>(get); real != size) {
        fail<argument_error>(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, call,
                             {"a pixel of the format ", spell_format(format), " has ", real,
                              " bytes, but the image's C++ type has ", size});
    }
    if (const data_type channel = channel_of(format.image_channel_data_type);
        !holds_channels(pixel, channel)) {
        fail<argument_error>(
            CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, call,
            {"a pixel of the format ", spell_format(format), " is made of ",
             channel.kind == number_kind::none ? "packed bits" : spell(channel),
             ", but the image's C++ type is made of ", spell(scalar_of(pixel)),
             ", and nothing is converted; for raw bytes, take a std::array of them"});
    }
}

inline void require_image_size(const context& ctx, const image_plan& plan, const char* call) {
    const image_shape shape = shape_of(plan.type);
    sizes3 limit{};
    for (const device& dev : ctx.devices()) {
        limit = query_sizes(getter_of(dev.get()), shape.limit_queries, "clGetDeviceInfo");
        if (volume(plan.size, call) != 0 && plan.size[0] <= limit[0] && plan.size[1] <= limit[1] &&
            plan.size[2] <= limit[2]) {
            require_allocatable(ctx, byte_size(volume(plan.size, call), size_of(plan.pixel), call),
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
    // Casting away const is safe, because const memory is only ever copied.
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

CLPP_DETAIL_BODY memory create_image(const context& ctx, const image_plan& plan) {
    constexpr const char* call = "clCreateImage";
    require_possible(ctx, plan, call);
    if (plan.host != nullptr || plan.storage != nullptr) {
        // With too small a pixel type, the driver would read past the end of the host's memory.
        // Only the driver knows the size of every format, so an image of one pixel is made to ask
        // for it.
        const memory probe =
            create_unchecked(ctx, {CL_MEM_OBJECT_IMAGE2D,
                                   plan.format,
                                   {},
                                   {1, 1, 1},
                                   plan.flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)});
        require_pixel_type(probe.get(), plan.pixel, call);
    }
    memory created = create_unchecked(ctx, plan);
    require_pixel_type(created.get(), plan.pixel, call);
    resource_access::of(created) = (plan.flags & CL_MEM_USE_HOST_PTR) != 0
                                       ? borrow_host_memory(ctx, plan.host)
                                       : make_resource(ctx);
    return created;
}

CLPP_DETAIL_BODY memory create_image_in(const memory& storage, image_plan plan) {
    const std::shared_ptr<resource>& shared = resource_access::of(storage);
    if (const device dev = shared->owner().devices().at(0);
        has_quirk(dev.get(), quirk::images_copy_their_buffers)) {
        fail_unsupported(dev, "clCreateImage",
                         "images that share a buffer's memory; make an image1d, and copy to it");
    }
    if (shared->is_shared_virtual_memory()) { // See quirk::images_in_svm_are_unusable.
        fail<argument_error>(CL_INVALID_MEM_OBJECT, "clCreateImage",
                             {"shared virtual memory cannot hold an image; copy it to a buffer"});
    }
    plan.flags = storage ? storage.get_info<CL_MEM_FLAGS>() & kernel_access_flags : 0;
    plan.storage = storage.get();
    memory created = create_image(shared->owner(), plan);
    const std::size_t pixel_size = size_of(plan.pixel);
    resource_access::of(created) =
        make_view(shared, storage.get(), created.get(),
                  {0, ((plan.size[1] - 1) * plan.row_pitch) + (plan.size[0] * pixel_size),
                   pixel_size, plan.row_pitch});
    return created;
}

CLPP_DETAIL_BODY memory create_image_like(const image_region& whole, cl_mem_object_type type,
                                          const data_type& pixel) {
    const context& ctx = whole.shared->owner();
    const image_plan plan{type, query<image_info, CL_IMAGE_FORMAT>(image_getter(whole.memory)),
                          pixel, whole.pixels.size,
                          query<mem_info, CL_MEM_FLAGS>(getter_of(whole.memory)) &
                              kernel_access_flags};
    if (type != CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        return create_image(ctx, plan);
    }
    memory storage =
        memory::adopt(create_buffer(ctx, plan.size[0], size_of(pixel), plan.flags, nullptr));
    resource_access::of(storage) = make_resource(ctx);
    return create_image_in(storage, plan);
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
