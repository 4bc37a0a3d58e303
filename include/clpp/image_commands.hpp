/// @file
/// The commands for images.
#pragma once

#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/queue/dispatch.hpp>
#include <clpp/detail/queue/image_calls.hpp>
#include <clpp/image.hpp>
#include <clpp/image_mapping.hpp>

#include <concepts>
#include <vector>

namespace clpp {
namespace detail {

template <class Color>
concept fill_color = std::same_as<Color, cl_float4> || std::same_as<Color, cl_int4> ||
                     std::same_as<Color, cl_uint4> || std::same_as<Color, float4> ||
                     std::same_as<Color, int4> || std::same_as<Color, uint4>;

template <class A, class B>
concept same_elements = std::same_as<typename A::value_type, typename B::value_type>;

} // namespace detail

/// The commands for images. Each takes an `image` or an `image_part`. On the host and in buffers,
/// pixels lie row after row without gaps.
template <class Target>
class image_commands {
public:
    /// Copies the pixels into a new vector.
    template <detail::any_image Image>
    [[nodiscard]] auto read(const Image& from) const {
        std::vector<typename Image::value_type> host(from.size());
        return detail::dispatch::producing(
            target(), label("read", from), host, [&](const detail::submission& to) {
                detail::enqueue_read(to, detail::region_of(from), host.data(), host.size());
            });
    }

    /// Copies the pixels into a contiguous range of as many.
    template <detail::any_image Image, detail::writable_range_of<typename Image::value_type> Range>
    auto read(const Image& from, Range&& into) const {
        const auto host = detail::as_span(into);
        return detail::dispatch::borrowing(
            target(), label("read", from), [&](const detail::submission& to) {
                detail::enqueue_read(to, detail::region_of(from), host.data(), host.size());
            });
    }

    /// Copies a contiguous range of as many pixels into the image.
    template <detail::any_image Image,
              detail::source_range<typename Image::value_type, Target> Range>
    auto write(const Image& into, Range&& from) const {
        const auto host = detail::as_span(from);
        return detail::dispatch::borrowing(
            target(), label("write", into), [&](const detail::submission& to) {
                detail::enqueue_write(to, detail::region_of(into), host.data(), host.size());
            });
    }

    /// Sets every pixel to an RGBA `color` as a kernel would write it: a `cl_int4` or `cl_uint4`
    /// for the formats CL_SIGNED_INT* and CL_UNSIGNED_INT*, and a `cl_float4` for all others.
    /// `clpp::int4` and its kin do as well.
    template <detail::any_image Image, detail::fill_color Color>
    auto fill(const Image& into, const Color& color) const {
        return detail::dispatch::command(
            target(), label("fill", into), [&](const detail::submission& to) {
                detail::enqueue_fill(to, detail::region_of(into), &color,
                                     detail::data_type_of<Color>().kind);
            });
    }

    /// Copies between images of the same size and format, which must not overlap.
    template <detail::any_image From, detail::any_image Into>
        requires detail::same_elements<From, Into>
    auto copy(const From& from, const Into& into) const {
        return detail::dispatch::command(
            target(), label("copy", from), [&](const detail::submission& to) {
                detail::enqueue_copy(to, detail::region_of(from), detail::region_of(into));
            });
    }

    /// Copies the pixels into a buffer of as many.
    template <detail::any_image From, detail::writable_buffer Into>
        requires detail::same_elements<From, Into>
    auto copy(const From& from, const Into& into) const {
        return detail::dispatch::command(
            target(), label("copy", from), [&](const detail::submission& to) {
                detail::enqueue_copy(to, detail::region_of(from), detail::bytes_of(into));
            });
    }

    /// Copies a buffer of as many pixels into the image.
    template <detail::readable_buffer From, detail::any_image Into>
        requires detail::same_elements<From, Into>
    auto copy(const From& from, const Into& into) const {
        return detail::dispatch::command(
            target(), label("copy", into), [&](const detail::submission& to) {
                detail::enqueue_copy(to, detail::bytes_of(from), detail::region_of(into));
            });
    }

    /// Makes the pixels an `image_mapping` on the host.
    template <detail::any_image Image>
    [[nodiscard]] auto map(const Image& pixels,
                           cl_map_flags flags = CL_MAP_READ | CL_MAP_WRITE) const {
        image_mapping<typename Image::value_type> host;
        return detail::dispatch::producing(
            target(), label("map", pixels), host, [&](const detail::submission& to) {
                detail::enqueue_map(to, detail::region_of(pixels), flags, host.state_);
            });
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }

    template <detail::any_image Image>
    static detail::command_label label(const char* command, const Image& pixels) {
        return {command, pixels.size() * sizeof(typename Image::value_type)};
    }
};

} // namespace clpp
