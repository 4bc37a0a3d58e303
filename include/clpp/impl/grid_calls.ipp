#pragma once

#include <clpp/detail/commands/grid_calls.hpp>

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

/// Checks a command, and says whether it has cells to move. If it has none, it is enqueued already.
inline bool has_work(const submission& to, const buffer_cells& device, const grid_layout& from,
                     const grid_layout& into, const char* call) {
    require_usable(to, device.bytes, call);
    require_same_box(from.cells, into.cells, call);
    if (from.cells.cells() == 0) {
        enqueue_nothing(to);
    }
    return from.cells.cells() != 0;
}

CLPP_DETAIL_BODY void enqueue_read(const submission& to, const buffer_cells& from, void* host,
                                   const grid_layout& host_layout) {
    constexpr const char* call = "clEnqueueReadBufferRect";
    if (has_work(to, from, from.layout, host_layout, call)) {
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
    if (has_work(to, into, host_layout, into.layout, call)) {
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

CLPP_DETAIL_BODY void enqueue_copy(const submission& to, const buffer_cells& from,
                                   const buffer_cells& into) {
    constexpr const char* call = "clEnqueueCopyBufferRect";
    require_usable(to, from.bytes, call);
    if (has_work(to, into, from.layout, into.layout, call)) {
        const pitched source{from.layout, from.bytes.element_size};
        const pitched target{into.layout, into.bytes.element_size};
        check(clEnqueueCopyBufferRect(to.queue, from.bytes.memory, into.bytes.memory,
                                      source.origin.data(), target.origin.data(),
                                      source.region.data(), source.row, source.slice, target.row,
                                      target.slice, to.wait_count, to.waits, to.done),
              call);
    }
}

} // namespace clpp::detail
