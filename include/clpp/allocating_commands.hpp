/// @file
/// The commands that make a buffer or an image, and give it its contents on the device.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/queue/buffer_calls.hpp>
#include <clpp/detail/queue/dispatch.hpp>
#include <clpp/detail/queue/image_calls.hpp>
#include <clpp/image.hpp>

#include <cstddef>

namespace clpp {

/// The commands that make memory. Like `fill` and `copy` they return at once, and later commands of
/// the queue see the contents. After `async()` they give a `pending` result.
template <class Target>
class allocating_commands {
public:
    /// A new buffer of `size` elements that are all `value`.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<float> zeros = q.filled(1000, 0.0F);
    /// @endcode
    template <buffer_element T>
    [[nodiscard]] auto filled(detail::count size, const T& value) const {
        buffer<T> made;
        const detail::command_label label{"fill", size * sizeof(T)};
        return detail::dispatch::making(target(), label, made, [&](const detail::submission& to) {
            made = buffer<T>{detail::context_of(to), size};
            detail::enqueue_fill(to, detail::bytes_of(made), &value);
        });
    }

    /// A new buffer of `size` elements, which starts with as many of `from` as fit. Any further
    /// ones are undefined.
    ///
    /// @code{.cpp}
    /// clpp::buffer<int> found = clpp::make_buffer(ctx, {1, 2, 3});
    /// found = q.resized(found, 2 * found.size());
    /// @endcode
    template <detail::readable_buffer Buffer>
    [[nodiscard]] auto resized(const Buffer& from, detail::count size) const {
        buffer<typename Buffer::value_type> made;
        detail::buffer_bytes kept = detail::bytes_of(from);
        kept.size = size < from.size() ? size * kept.element_size : kept.size;
        return detail::dispatch::making(target(), {"copy", kept.size}, made,
                                        [&](const detail::submission& to) {
                                            made = {detail::context_of(to), size};
                                            detail::buffer_bytes start = detail::bytes_of(made);
                                            start.size = kept.size;
                                            detail::enqueue_copy(to, kept, start);
                                        });
    }

    /// A new buffer with a copy of the elements of a buffer or of a part of one. Like that of
    /// `resized`, it has the default flags, and is neither shared nor the host's memory.
    template <detail::readable_buffer Buffer>
    [[nodiscard]] auto clone(const Buffer& from) const {
        return resized(from, from.size());
    }

    /// A new image with the format, the size, the kernels' access and a copy of the pixels.
    template <class Pixel, cl_mem_object_type Type>
    [[nodiscard]] auto clone(const image<Pixel, Type>& from) const {
        const detail::image_region whole = detail::region_of(from);
        auto made = detail::assemble_image<image<Pixel, Type>>(
            detail::create_image_like(whole, Type, detail::pixel_type<Pixel>));
        const detail::command_label label{"copy", whole.pixels.cells() * sizeof(Pixel)};
        return detail::dispatch::making(target(), label, made, [&](const detail::submission& to) {
            detail::enqueue_copy(to, whole, detail::region_of(made));
        });
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }
};

} // namespace clpp
