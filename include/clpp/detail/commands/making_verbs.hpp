/// @file
/// The verbs that make a buffer or an image, and give it its contents on the device.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/commands/buffer_calls.hpp>
#include <clpp/detail/commands/dispatch.hpp>
#include <clpp/detail/commands/image_calls.hpp>
#include <clpp/image.hpp>

#include <cstddef>

namespace clpp::detail {

/// The verbs that make memory. Like `fill` and `copy` they return at once, and later commands of
/// the queue see the contents. After `async()` they give a `pending` result.
template <class Target>
class making_verbs {
public:
    /// A new buffer of `size` elements that are all `value`.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<float> zeros = q.filled(1000, 0.0F);
    /// @endcode
    template <buffer_element T>
    [[nodiscard]] auto filled(count size, const T& value) const {
        buffer<T> made;
        const command_label label{"fill", size * sizeof(T)};
        return dispatch::making(target(), label, made, [&](const submission& to) {
            made = buffer<T>{context_of(to), size};
            enqueue_fill(to, detail::bytes_of(made), &value);
        });
    }

    /// A new buffer of `size` elements, which starts with as many of `from` as fit. Any further
    /// ones are undefined.
    ///
    /// @code{.cpp}
    /// clpp::buffer<int> found = clpp::make_buffer(ctx, {1, 2, 3});
    /// found = q.resized(found, 2 * found.size());
    /// @endcode
    template <readable_buffer Buffer>
    [[nodiscard]] auto resized(const Buffer& from, count size) const {
        buffer<typename Buffer::value_type> made;
        buffer_bytes kept = detail::bytes_of(from);
        kept.size = size < from.size() ? size * kept.element_size : kept.size;
        return dispatch::making(target(), {"copy", kept.size}, made, [&](const submission& to) {
            made = {context_of(to), size};
            buffer_bytes start = detail::bytes_of(made);
            start.size = kept.size;
            enqueue_copy(to, kept, start);
        });
    }

    /// A new buffer with a copy of the elements of a buffer or of a part of one. Like that of
    /// `resized`, it has the default flags, and is neither shared nor the host's memory.
    template <readable_buffer Buffer>
    [[nodiscard]] auto clone(const Buffer& from) const {
        return resized(from, from.size());
    }

    /// A new image with the format, the size, the kernels' access and a copy of the pixels.
    template <class Pixel, cl_mem_object_type Type>
    [[nodiscard]] auto clone(const image<Pixel, Type>& from) const {
        const image_region whole = detail::region_of(from);
        auto made =
            assemble_image<image<Pixel, Type>>(create_image_like(whole, Type, pixel_type<Pixel>));
        const command_label label{"copy", whole.pixels.cells() * sizeof(Pixel)};
        return dispatch::making(target(), label, made, [&](const submission& to) {
            enqueue_copy(to, whole, detail::region_of(made));
        });
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }
};

} // namespace clpp::detail
