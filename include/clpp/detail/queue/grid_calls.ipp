#pragma once

#include <clpp/detail/queue/grid_calls.hpp>
#include <clpp/detail/queue/overlap.ipp>

namespace clpp::detail {

/// One side of a rectangular command as OpenCL counts it: x and the pitches in bytes.
struct pitched {
    pitched(const grid_layout& layout, std::size_t element_size) noexcept
        : origin{layout.cells.origin}, region{layout.cells.size},
          row{layout.whole[0] * element_size}, slice{row * layout.whole[1]} {
        origin[0] *= element_size;
        region[0] *= element_size;
    }

    sizes3 origin;
    sizes3 region;
    std::size_t row;
    std::size_t slice;
};

/// The bytes from the first of the cells to the last.
inline buffer_bytes span_of(const buffer_cells& device) {
    const box& cells = device.layout.cells;
    buffer_bytes bytes = device.bytes;
    bytes.size = 0;
    if (cells.cells() != 0) {
        const std::size_t first = device.layout.index_of(0, 0);
        const std::size_t end =
            device.layout.index_of(cells.size[1] - 1, cells.size[2] - 1) + cells.size[0];
        bytes.offset += first * bytes.element_size;
        bytes.size = (end - first) * bytes.element_size;
    }
    return bytes;
}

/// Checks a command, and returns whether it has cells to move. If not, this enqueues an empty
/// command.
inline bool has_work(const submission& to, const buffer_cells& device, access use,
                     const grid_layout& from, const grid_layout& into, const char* call) {
    require_usable(to, span_of(device), use, call);
    require_same_box(from.cells, into.cells, call);
    if (from.cells.cells() == 0) {
        enqueue_nothing(to);
    }
    return from.cells.cells() != 0;
}

CLPP_DETAIL_BODY void enqueue_read(const submission& to, const buffer_cells& from, void* host,
                                   const grid_layout& host_layout) {
    constexpr const char* call = "clEnqueueReadBufferRect";
    if (has_work(to, from, access::read, from.layout, host_layout, call)) {
        const pitched source{from.layout, from.bytes.element_size};
        const pitched target{host_layout, from.bytes.element_size};
        check(clEnqueueReadBufferRect(to.queue, from.bytes.memory, to.blocking,
                                      source.origin.data(), target.origin.data(),
                                      source.region.data(), source.row, source.slice, target.row,
                                      target.slice, host, to.wait_count, to.waits, to.done),
              call);
    }
}

CLPP_DETAIL_BODY void enqueue_write(const submission& to, const buffer_cells& into,
                                    const void* host, const grid_layout& host_layout) {
    constexpr const char* call = "clEnqueueWriteBufferRect";
    if (has_work(to, into, access::write, host_layout, into.layout, call)) {
        const pitched source{host_layout, into.bytes.element_size};
        const pitched target{into.layout, into.bytes.element_size};
        enqueue_to_completion(to, [&](const submission& on) {
            check(clEnqueueWriteBufferRect(
                      on.queue, into.bytes.memory, on.blocking, target.origin.data(),
                      source.origin.data(), source.region.data(), target.row, target.slice,
                      source.row, source.slice, host, on.wait_count, on.waits, on.done),
                  call);
        });
    }
}

CLPP_DETAIL_BODY void enqueue_fill(const submission& to, const buffer_cells& into,
                                   const void* value) {
    if (!has_work(to, into, access::write, into.layout, into.layout, "clEnqueueFillBuffer")) {
        return;
    }
    const box& cells = into.layout.cells;
    const buffer_bytes spanned = span_of(into);
    const std::size_t size = cells.cells() * spanned.element_size;
    if (spanned.size == size) {
        enqueue_fill(to, spanned, value);
        return;
    }
    // OpenCL cannot fill a rectangle, so a temporary buffer is filled and then copied into it.
    const auto in = [&](cl_mem temporary) {
        return buffer_bytes{temporary, spanned.context, 0, size, spanned.element_size};
    };
    copy_through_temporary(
        to, size,
        [&](const submission& step, cl_mem temporary) { enqueue_fill(step, in(temporary), value); },
        [&](const submission& step, cl_mem temporary) {
            enqueue_copy(step, {in(temporary), grid_layout{cells.size}}, into);
        });
}

CLPP_DETAIL_BODY void enqueue_copy(const submission& to, const buffer_cells& from,
                                   const buffer_cells& into) {
    constexpr const char* call = "clEnqueueCopyBufferRect";
    require_usable(to, span_of(from), access::read, call);
    if (!has_work(to, into, access::write, from.layout, into.layout, call)) {
        return;
    }
    const std::size_t element_size = from.bytes.element_size;
    const auto copy = [&](const submission& step, cl_mem source, const pitched& of_source,
                          cl_mem target, const pitched& of_target) {
        check(clEnqueueCopyBufferRect(step.queue, source, target, of_source.origin.data(),
                                      of_target.origin.data(), of_source.region.data(),
                                      of_source.row, of_source.slice, of_target.row,
                                      of_target.slice, step.wait_count, step.waits, step.done),
              call);
    };
    const footprint read = unsliced(to.queue, footprint_of(from.bytes));
    const footprint written = unsliced(to.queue, footprint_of(into.bytes));
    pitched source{from.layout, element_size};
    pitched target{into.layout, element_size};
    source.origin[0] += read.offset;
    target.origin[0] += written.offset;
    // Within one object, OpenCL wants the same pitches on both sides.
    const bool became_one = read.memory == written.memory && from.bytes.memory != into.bytes.memory;
    if (!became_one && !overlap_across_objects(read, written)) {
        copy(to, read.memory, source, written.memory, target);
        return;
    }
    const pitched dense{grid_layout{from.layout.cells.size}, element_size};
    copy_through_temporary(
        to, from.layout.cells.cells() * element_size,
        [&](const submission& step, cl_mem temporary) {
            copy(step, read.memory, source, temporary, dense);
        },
        [&](const submission& step, cl_mem temporary) {
            copy(step, temporary, dense, written.memory, target);
        });
}

} // namespace clpp::detail
