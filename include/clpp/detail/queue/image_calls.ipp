#pragma once

#include <clpp/detail/queue/image_calls.hpp>
#include <clpp/detail/queue/overlap.ipp>

#include <optional>

namespace clpp::detail {

inline void require_usable(const submission& to, const image_region& image, access use,
                           const char* call) {
    require_context(context_of(to).get(), owner_of(image.memory), call, "image");
    require_access(image.shared, image.pixels, use, call);
    note_use(image.shared, *to.state);
}

/// Checks a command, and returns whether it has pixels to work on. If not, this enqueues an empty
/// command.
inline bool has_work(const submission& to, const image_region& image, access use,
                     const char* call) {
    require_usable(to, image, use, call);
    if (image.pixels.cells() == 0) {
        enqueue_nothing(to);
    }
    return image.pixels.cells() != 0;
}

inline cl_image_format format_of(const image_region& image) {
    return query<image_info, CL_IMAGE_FORMAT>(image_getter(image.memory));
}

CLPP_DETAIL_BODY void enqueue_read(const submission& to, const image_region& from, void* host,
                                   std::size_t host_size) {
    constexpr const char* call = "clEnqueueReadImage";
    require_cells(from.pixels.size, host_size, "host range", call);
    if (has_work(to, from, access::read, call)) {
        check(clEnqueueReadImage(to.queue, from.memory, to.blocking, from.pixels.origin.data(),
                                 from.pixels.size.data(), 0, 0, host, to.wait_count, to.waits,
                                 to.done),
              call);
    }
}

CLPP_DETAIL_BODY void enqueue_write(const submission& to, const image_region& into,
                                    const void* host, std::size_t host_size) {
    constexpr const char* call = "clEnqueueWriteImage";
    require_cells(into.pixels.size, host_size, "host range", call);
    if (has_work(to, into, access::write, call)) {
        enqueue_to_completion(to, [&](const submission& on) {
            check(clEnqueueWriteImage(on.queue, into.memory, on.blocking, into.pixels.origin.data(),
                                      into.pixels.size.data(), 0, 0, host, on.wait_count, on.waits,
                                      on.done),
                  call);
        });
    }
}

/// PoCL 3.1 crashes on some commands for an image that was made from a buffer. There, this gives
/// the pixels' bytes in that buffer, for a command on the buffer instead.
inline std::optional<footprint> in_place_of(cl_command_queue queue, const image_region& image) {
    if (query<mem_info, CL_MEM_TYPE>(getter_of(image.memory)) != CL_MEM_OBJECT_IMAGE1D_BUFFER ||
        !has_quirk(queue, quirk::buffer_image_copies_crash)) {
        return std::nullopt;
    }
    const std::size_t pixel = query<image_info, CL_IMAGE_ELEMENT_SIZE>(image_getter(image.memory));
    return unsliced(queue, {query_raw<cl_mem>(image.memory, mem_info::associated_memobject),
                            image.pixels.origin[0] * pixel, image.pixels.size[0] * pixel});
}

inline void copy_out(const submission& to, const image_region& from, const footprint& into) {
    const footprint target = unsliced(to.queue, into);
    if (const std::optional<footprint> source = in_place_of(to.queue, from)) {
        copy_bytes(to, *source, target, source->size);
        return;
    }
    check(clEnqueueCopyImageToBuffer(to.queue, from.memory, target.memory,
                                     from.pixels.origin.data(), from.pixels.size.data(),
                                     target.offset, to.wait_count, to.waits, to.done),
          "clEnqueueCopyImageToBuffer");
}

inline void copy_in(const submission& to, const footprint& from, const image_region& into) {
    const footprint source = unsliced(to.queue, from);
    if (const std::optional<footprint> target = in_place_of(to.queue, into)) {
        copy_bytes(to, source, *target, target->size);
        return;
    }
    check(clEnqueueCopyBufferToImage(to.queue, source.memory, into.memory, source.offset,
                                     into.pixels.origin.data(), into.pixels.size.data(),
                                     to.wait_count, to.waits, to.done),
          "clEnqueueCopyBufferToImage");
}

CLPP_DETAIL_BODY void enqueue_fill(const submission& to, const image_region& into,
                                   const void* color, number_kind given) {
    constexpr const char* call = "clEnqueueFillImage";
    const cl_image_format format = format_of(into);
    const cl_channel_type type = format.image_channel_data_type;
    const number_kind wanted = type < CL_SIGNED_INT8 || type > CL_UNSIGNED_INT32
                                   ? number_kind::floating
                               : type < CL_UNSIGNED_INT8 ? number_kind::signed_integer
                                                         : number_kind::unsigned_integer;
    if (given != wanted) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"an image of the format ", spell_format(format),
                              " is filled with a cl_", spell(data_type{wanted, 4, 4}),
                              ", not a cl_", spell(data_type{given, 4, 4})});
    }
    if (!has_work(to, into, access::write, call)) {
        return;
    }
    const auto fill = [&](const submission& step, const image_region& image) {
        check(clEnqueueFillImage(step.queue, image.memory, color, image.pixels.origin.data(),
                                 image.pixels.size.data(), step.wait_count, step.waits, step.done),
              call);
    };
    const std::optional<footprint> bytes = in_place_of(to.queue, into);
    if (!bytes) {
        fill(to, into);
        return;
    }
    // The driver converts the color in an image of one pixel, whose bytes are then repeated.
    const std::size_t pixel_size = bytes->size / into.pixels.size[0];
    const memory one_pixel = create_image(
        context_of(to),
        {CL_MEM_OBJECT_IMAGE2D, format, {.scalar_size = pixel_size}, {1, 1, 1}, CL_MEM_READ_WRITE});
    const image_region converted{one_pixel.get(), {{}, {1, 1, 1}}};
    const memory seed = make_temporary(to, pixel_size);
    command_chain chain{to};
    chain.add(false, [&](const submission& step) { fill(step, converted); });
    chain.add(false, [&](const submission& step) { copy_out(step, converted, {seed.get()}); });
    repeat_bytes(chain, {seed.get(), 0, pixel_size}, *bytes);
}

CLPP_DETAIL_BODY void enqueue_copy(const submission& to, const image_region& from,
                                   const image_region& into) {
    constexpr const char* call = "clEnqueueCopyImage";
    require_same_box(from.pixels, into.pixels, call);
    require_usable(to, into, access::write, call);
    const cl_image_format source = format_of(from);
    const cl_image_format target = format_of(into);
    if (source.image_channel_order != target.image_channel_order ||
        source.image_channel_data_type != target.image_channel_data_type) {
        fail<argument_error>(
            CL_IMAGE_FORMAT_MISMATCH, call,
            {"a copy does not convert ", spell_format(source), " to ", spell_format(target)});
    }
    if (!has_work(to, from, access::read, call)) {
        return;
    }
    if (overlap_across_objects({from.memory}, {into.memory}) || in_place_of(to.queue, from) ||
        in_place_of(to.queue, into)) {
        copy_through_temporary(
            to,
            from.pixels.cells() *
                query<image_info, CL_IMAGE_ELEMENT_SIZE>(image_getter(from.memory)),
            [&](const submission& step, cl_mem temporary) { copy_out(step, from, {temporary}); },
            [&](const submission& step, cl_mem temporary) { copy_in(step, {temporary}, into); });
    } else {
        check(clEnqueueCopyImage(to.queue, from.memory, into.memory, from.pixels.origin.data(),
                                 into.pixels.origin.data(), from.pixels.size.data(), to.wait_count,
                                 to.waits, to.done),
              call);
    }
}

CLPP_DETAIL_BODY void enqueue_copy(const submission& to, const image_region& from,
                                   const buffer_bytes& into) {
    constexpr const char* call = "clEnqueueCopyImageToBuffer";
    require_usable(to, into, access::write, call);
    require_cells(from.pixels.size, into.size / into.element_size, "buffer", call);
    if (!has_work(to, from, access::read, call)) {
        return;
    }
    if (overlap_across_objects({from.memory}, footprint_of(into))) {
        copy_through_temporary(
            to, into.size,
            [&](const submission& step, cl_mem temporary) { copy_out(step, from, {temporary}); },
            [&](const submission& step, cl_mem temporary) {
                copy_bytes(step, {temporary}, footprint_of(into), into.size);
            });
    } else {
        copy_out(to, from, footprint_of(into));
    }
}

CLPP_DETAIL_BODY void enqueue_copy(const submission& to, const buffer_bytes& from,
                                   const image_region& into) {
    constexpr const char* call = "clEnqueueCopyBufferToImage";
    require_usable(to, from, access::read, call);
    require_cells(into.pixels.size, from.size / from.element_size, "buffer", call);
    if (!has_work(to, into, access::write, call)) {
        return;
    }
    if (overlap_across_objects(footprint_of(from), {into.memory})) {
        copy_through_temporary(
            to, from.size,
            [&](const submission& step, cl_mem temporary) {
                copy_bytes(step, footprint_of(from), {temporary}, from.size);
            },
            [&](const submission& step, cl_mem temporary) { copy_in(step, {temporary}, into); });
    } else {
        copy_in(to, footprint_of(from), into);
    }
}

CLPP_DETAIL_BODY void enqueue_map(const submission& to, const image_region& image,
                                  cl_map_flags flags, mapped_image& host) {
    constexpr const char* call = "clEnqueueMapImage";
    if (!has_work(to, image, access_of(flags), call)) {
        return;
    }
    const bool rows_are_layers =
        query<mem_info, CL_MEM_TYPE>(getter_of(image.memory)) == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    host.region =
        mapped_region{*to.state, image.memory, *image.shared, image.pixels, access_of(flags)};
    cl_int status = CL_SUCCESS;
    void* address =
        clEnqueueMapImage(to.queue, image.memory, to.blocking, flags, image.pixels.origin.data(),
                          image.pixels.size.data(), &host.row_pitch, &host.slice_pitch,
                          to.wait_count, to.waits, to.done, &status);
    check(status, call);
    host.region.open(address, 0);
    host.width = image.pixels.size[0];
    if (rows_are_layers && host.slice_pitch != 0) {
        host.row_pitch = host.slice_pitch;
    }
}

} // namespace clpp::detail
