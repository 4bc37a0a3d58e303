/// @file
/// Typed images. Sizes and positions count pixels, x first.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/buffer.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/box.hpp>
#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/image/image_storage.hpp>
#include <clpp/grid.hpp>
#include <clpp/image_formats.hpp>
#include <clpp/memory.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

namespace clpp {
namespace detail {

template <class Pixel>
concept pixel = buffer_element<Pixel> && !std::is_const_v<Pixel>;

/// Unlike an argument, a `std::byte` has a size here.
template <pixel Pixel>
inline constexpr data_type pixel_type =
    std::same_as<Pixel, std::byte> ? data_type{.scalar_size = 1} : data_type_of<Pixel>();

/// The image that `untyped` holds, without a question to the driver.
template <class Image>
Image assemble_image(memory untyped) noexcept {
    std::shared_ptr<resource> shared = resource_access::of(untyped);
    return resource_access::assemble<Image>(untyped.detach(), std::move(shared));
}

} // namespace detail

template <detail::pixel Pixel>
class image_part;

namespace detail {

template <pixel Pixel>
image_part<Pixel> make_image_part(memory whole, const box& pixels) noexcept {
    return {std::move(whole), pixels};
}

template <pixel Pixel>
image_region region_of(const image_part<Pixel>& part) {
    return {raw(part.whole_, "clpp::image_part"), part.pixels_, resource_of(part.whole_)};
}

} // namespace detail

/// An image whose pixels the host sees as `Pixel`, a type of the format's size and numbers. Spell
/// it by one of its aliases, such as `image2d`. In an array of images, the last dimension counts
/// the layers.
template <detail::pixel Pixel, cl_mem_object_type Type>
    requires(detail::shape_of(Type).dimensions != 0)
class image : public detail::memory_object<image<Pixel, Type>> {
    using coordinates = detail::coordinates<detail::shape_of(Type).dimensions>;
    static constexpr bool needs_buffer = Type == CL_MEM_OBJECT_IMAGE1D_BUFFER;

public:
    /// The type of a pixel.
    using value_type = Pixel;

    /// An empty handle.
    image() = default;

    /// An image of undefined pixels: `image2d<cl_uchar4>{ctx, {CL_RGBA, CL_UNORM_INT8}, {w, h}}`.
    image(const context& ctx, cl_image_format format, coordinates size,
          cl_mem_flags flags = CL_MEM_READ_WRITE)
        requires(!needs_buffer)
        : image{detail::assemble_image<image>(
              detail::create_image(ctx, plan(format, size, flags)))} {}

    /// The same with `properties`: pairs of a name and a value, without the closing 0. Needs
    /// OpenCL 3.0.
    image(const context& ctx, cl_image_format format, coordinates size, cl_mem_flags flags,
          detail::property_list properties)
        requires(!needs_buffer)
        : image{detail::assemble_image<image>(
              detail::create_image_with(ctx, plan(format, size, flags), properties))} {}

    /// An image with a copy of `pixels`, which lie row after row. With CL_MEM_USE_HOST_PTR among
    /// the `flags` it works in their memory instead, which must outlive it. Its last handle then
    /// waits for the commands that use it.
    template <detail::range_of<Pixel> Range>
        requires(!needs_buffer)
    image(const context& ctx, cl_image_format format, coordinates size, Range&& pixels,
          cl_mem_flags flags = CL_MEM_READ_WRITE) {
        const auto host = detail::as_span(pixels);
        detail::require_cells(size.as_size(), host.size(), "host range", call);
        if ((flags & CL_MEM_USE_HOST_PTR) == 0) {
            flags |= CL_MEM_COPY_HOST_PTR;
        } else if (!detail::writable_range_of<Range, Pixel>) {
            detail::fail<argument_error>(CL_INVALID_HOST_PTR, call,
                                         {"an image cannot work in a temporary or const range"});
        }
        detail::image_plan planned = plan(format, size, flags);
        planned.host = host.data();
        *this = detail::assemble_image<image>(detail::create_image(ctx, planned));
    }

    /// An image with the size and a copy of a grid on the host, whose rows may have padding.
    ///
    /// @code{.cpp}
    /// const std::vector<float> rows(704 * 480);
    /// const clpp::image2d<float> frame{ctx, {CL_R, CL_FLOAT},
    ///                                  clpp::as_grid(rows, 704, 480).part({0, 0}, {640, 480})};
    /// @endcode
    template <class Source, std::size_t Dimensions>
        requires std::same_as<std::remove_const_t<Source>, Pixel> &&
                 (Dimensions == detail::shape_of(Type).dimensions)
    image(const context& ctx, cl_image_format format,
          const grid<std::span<Source>, Dimensions>& pixels, cl_mem_flags flags = CL_MEM_READ_WRITE)
        // Given a pitch, a driver may read the last row's padding too, which a part need not have.
        : image{ctx, format, coordinates::of(detail::grid_access::size_of(pixels)),
                detail::grid_access::packed(pixels), flags} {}

    /// A 1D image of the elements of a buffer, which it shares.
    image(const buffer<Pixel>& pixels, cl_image_format format)
        requires needs_buffer
    {
        detail::require_buffer(detail::bytes_of(pixels).context, call);
        *this = detail::assemble_image<image>(
            detail::create_image_in(pixels, plan(format, pixels.size(), 0)));
    }

    /// A 2D image of the elements of a buffer, which it shares. Rows start every `row_pitch`
    /// pixels; 0 stands for the width. Needs cl_khr_image2d_from_buffer.
    image(const buffer<Pixel>& pixels, cl_image_format format, coordinates size,
          detail::count row_pitch = 0)
        requires(Type == CL_MEM_OBJECT_IMAGE2D)
    {
        detail::require_buffer(detail::bytes_of(pixels).context, call);
        detail::image_plan planned = plan(format, size, 0);
        const std::size_t row = row_pitch != 0 ? std::size_t{row_pitch} : planned.size[0];
        detail::require_row_alignment(detail::resource_of(pixels)->owner(), row);
        detail::require_within(0, planned.size[0], row, call);
        detail::require_within(0, detail::volume({row, planned.size[1], 1}, call), pixels.size(),
                               call);
        planned.row_pitch = row * sizeof(Pixel);
        *this = detail::assemble_image<image>(detail::create_image_in(pixels, planned));
    }

    /// The size in each dimension, and 1 in those that the image does not have.
    [[nodiscard]] std::array<std::size_t, 3> extent() const {
        return detail::query_sizes(getter(), detail::shape_of(Type).size_queries, "clGetImageInfo");
    }
    /// The size in the first dimension.
    [[nodiscard]] std::size_t width() const { return extent()[0]; }
    /// The size in the second dimension.
    [[nodiscard]] std::size_t height() const { return extent()[1]; }
    /// The number of pixels.
    [[nodiscard]] std::size_t size() const { return whole().cells(); }

    /// The pixels from `origin` on, for a command to work on: `part({x, y}, {w, h})`.
    [[nodiscard]] image_part<Pixel> part(coordinates origin, coordinates size) const {
        return detail::make_image_part<Pixel>(
            memory{*this}, whole().part(origin.as_origin(), size.as_size(), "clpp::image::part"));
    }

    /// The answer to a query such as `CL_IMAGE_FORMAT`.
    template <auto Name>
        requires query_of<Name, image_info>
    [[nodiscard]] info_t<image_info, Name> get_image_info() const {
        return detail::query<image_info, Name>(getter());
    }

    /// Like `get_image_info`, but `std::nullopt` where the query is unsupported.
    template <auto Name>
        requires query_of<Name, image_info>
    [[nodiscard]] std::optional<info_t<image_info, Name>> try_get_image_info() const {
        return detail::try_query<image_info, Name>(getter());
    }

private:
    friend detail::handle<image, cl_mem>;

    static constexpr const char* call = "clCreateImage";

    static detail::image_plan plan(cl_image_format format, coordinates size,
                                   cl_mem_flags flags) noexcept {
        return {Type, format, detail::pixel_type<Pixel>, size.as_size(), flags};
    }

    [[nodiscard]] auto getter() const {
        return detail::image_getter(detail::raw(*this, "clGetImageInfo"));
    }

    [[nodiscard]] detail::box whole() const { return {{}, extent()}; }

    void load_state() {
        if (this->template get_info<CL_MEM_TYPE>() != Type) {
            detail::fail<argument_error>(CL_INVALID_MEM_OBJECT, "clpp::image",
                                         {"the memory object is no ", detail::shape_of(Type).name});
        }
        detail::require_pixel_type(this->get(), detail::pixel_type<Pixel>, "clpp::image");
        this->resource_ = detail::make_resource(this->template get_info<CL_MEM_CONTEXT>());
    }
};

/// The argument for an `image1d_t`.
template <class Pixel>
using image1d = image<Pixel, CL_MEM_OBJECT_IMAGE1D>;
/// The argument for an `image1d_buffer_t`.
template <class Pixel>
using image1d_buffer = image<Pixel, CL_MEM_OBJECT_IMAGE1D_BUFFER>;
/// The argument for an `image1d_array_t`, of `{width, layers}`.
template <class Pixel>
using image1d_array = image<Pixel, CL_MEM_OBJECT_IMAGE1D_ARRAY>;
/// The argument for an `image2d_t`.
template <class Pixel>
using image2d = image<Pixel, CL_MEM_OBJECT_IMAGE2D>;
/// The argument for an `image2d_array_t`, of `{width, height, layers}`.
template <class Pixel>
using image2d_array = image<Pixel, CL_MEM_OBJECT_IMAGE2D_ARRAY>;
/// The argument for an `image3d_t`.
template <class Pixel>
using image3d = image<Pixel, CL_MEM_OBJECT_IMAGE3D>;

/// Some pixels of an image, as `image::part` gives them. Commands take it in place of an image.
template <detail::pixel Pixel>
class image_part {
public:
    /// The type of a pixel.
    using value_type = Pixel;

    /// The number of pixels.
    [[nodiscard]] std::size_t size() const noexcept { return pixels_.cells(); }

private:
    friend image_part detail::make_image_part<Pixel>(memory, const detail::box&) noexcept;
    friend detail::image_region detail::region_of<Pixel>(const image_part&);

    image_part(memory whole, const detail::box& pixels) noexcept
        : whole_{std::move(whole)}, pixels_{pixels} {}

    memory whole_;
    detail::box pixels_;
};

namespace detail {

template <class Pixel, cl_mem_object_type Type>
image_region region_of(const image<Pixel, Type>& whole) {
    return {whole.get(), {{}, whole.extent()}, resource_of(whole)};
}

/// An image or a part of one.
template <class Image>
concept any_image = requires(const Image& pixels) { detail::region_of(pixels); };

template <class Pixel, cl_mem_object_type Type>
struct binding<image<Pixel, Type>> {
    static constexpr argument_type type{argument_kind::image, shape_of(Type).name};
    static bound_argument bind(const image<Pixel, Type>& given) {
        return bind_object(given, resource_of(given));
    }
};

} // namespace detail
} // namespace clpp
