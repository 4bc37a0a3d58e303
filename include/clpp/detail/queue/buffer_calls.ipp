#pragma once

#include <clpp/detail/queue/buffer_calls.hpp>
#include <clpp/detail/queue/overlap.ipp>

#include <cstring>

namespace clpp::detail {

CLPP_DETAIL_BODY void require_buffer_of(const context& ctx, const buffer_bytes& bytes,
                                        const char* call) {
    require_buffer(bytes.context, call);
    require_context(ctx.get(), bytes.context, call, "buffer");
}

CLPP_DETAIL_BODY void require_usable(const submission& to, const buffer_bytes& bytes, access use,
                                     const char* call) {
    require_buffer_of(context_of(to), bytes, call);
    require_access(bytes.shared, byte_region(bytes.offset, bytes.size), use, call);
    note_use(bytes.shared, *to.state);
}

CLPP_DETAIL_BODY void require_same_size(const buffer_bytes& bytes, std::size_t other_size,
                                        const char* other, const char* call) {
    if (bytes.size / bytes.element_size != other_size) [[unlikely]] {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"the buffer has ", bytes.size / bytes.element_size,
                              " elements and the ", other, " has ", other_size,
                              "; the sizes must be equal, and part() takes some of a buffer"});
    }
}

CLPP_DETAIL_BODY buffer_bytes element_at(buffer_bytes all, std::size_t index, const char* call) {
    require_buffer(all.context, call);
    require_within(index, 1, all.size / all.element_size, call);
    all.offset += index * all.element_size;
    all.size = all.element_size;
    return all;
}

inline void check_on(cl_int status, const char* call, const buffer_bytes& bytes) {
    if (status != CL_SUCCESS) [[unlikely]] {
        fail_with(status, call, {bytes.size, " bytes at offset ", bytes.offset});
    }
}

CLPP_DETAIL_BODY void enqueue_read(const submission& to, const buffer_bytes& from, void* host,
                                   std::size_t host_size) {
    constexpr const char* call = "clEnqueueReadBuffer";
    require_usable(to, from, access::read, call);
    require_same_size(from, host_size, "host range", call);
    if (from.size == 0) {
        enqueue_nothing(to);
        return;
    }
    check_on(clEnqueueReadBuffer(to.queue, from.memory, to.blocking, from.offset, from.size, host,
                                 to.wait_count, to.waits, to.done),
             call, from);
}

CLPP_DETAIL_BODY void enqueue_write(const submission& to, const buffer_bytes& into,
                                    const void* host, std::size_t host_size) {
    constexpr const char* call = "clEnqueueWriteBuffer";
    require_usable(to, into, access::write, call);
    require_same_size(into, host_size, "host range", call);
    if (into.size == 0) {
        enqueue_nothing(to);
        return;
    }
    enqueue_to_completion(to, [&](const submission& on) {
        check_on(clEnqueueWriteBuffer(on.queue, into.memory, on.blocking, into.offset, into.size,
                                      host, on.wait_count, on.waits, on.done),
                 call, into);
    });
}

CLPP_DETAIL_BODY void enqueue_copy(const submission& to, const buffer_bytes& from,
                                   const buffer_bytes& into) {
    constexpr const char* call = "clEnqueueCopyBuffer";
    require_usable(to, from, access::read, call);
    require_usable(to, into, access::write, call);
    require_same_size(from, into.size / into.element_size, "destination", call);
    if (from.size == 0) {
        enqueue_nothing(to);
        return;
    }
    const footprint source = footprint_of(from);
    const footprint target = footprint_of(into);
    if (overlap_across_objects(source, target)) {
        copy_through_temporary(
            to, from.size,
            [&](const submission& step, cl_mem temporary) {
                copy_bytes(step, unsliced(to.queue, source), {temporary}, from.size);
            },
            [&](const submission& step, cl_mem temporary) {
                copy_bytes(step, {temporary}, unsliced(to.queue, target), from.size);
            });
    } else {
        copy_bytes(to, source, target, from.size);
    }
}

CLPP_DETAIL_BODY std::size_t fill_period(const void* value, std::size_t size) noexcept {
    const auto* bytes = static_cast<const unsigned char*>(value);
    constexpr std::size_t longest_pattern = 128;
    if (size <= longest_pattern && (size & (size - 1)) == 0) {
        return size;
    }
    for (std::size_t period = 1; period <= longest_pattern && size % period == 0; period *= 2) {
        if (std::memcmp(bytes, bytes + period, size - period) == 0) {
            return period;
        }
    }
    return 0;
}

/// Fills with a value of any size.
inline void fill_by_doubling(const submission& to, const buffer_bytes& into, const void* value) {
    const memory seed = memory::adopt(
        create_buffer(context_of(to), 1, into.element_size, CL_MEM_COPY_HOST_PTR, value));
    command_chain chain{to};
    repeat_bytes(chain, {seed.get(), 0, into.element_size}, footprint_of(into));
}

CLPP_DETAIL_BODY void enqueue_fill(const submission& to, const buffer_bytes& into,
                                   const void* value) {
    constexpr const char* call = "clEnqueueFillBuffer";
    require_usable(to, into, access::write, call);
    if (into.size == 0) {
        enqueue_nothing(to);
    } else if (const std::size_t period = fill_period(value, into.element_size)) {
        check_on(clEnqueueFillBuffer(to.queue, into.memory, value, period, into.offset, into.size,
                                     to.wait_count, to.waits, to.done),
                 call, into);
    } else {
        fill_by_doubling(to, into, value);
    }
}

CLPP_DETAIL_BODY void enqueue_map(const submission& to, const buffer_bytes& bytes,
                                  cl_map_flags flags, mapped_region& region) {
    constexpr const char* call = "clEnqueueMapBuffer";
    require_usable(to, bytes, access_of(flags), call);
    if (bytes.size == 0) {
        enqueue_nothing(to);
        return;
    }
    region = mapped_region{*to.state, bytes.memory, *bytes.shared,
                           byte_region(bytes.offset, bytes.size), access_of(flags)};
    cl_int status = CL_SUCCESS;
    void* address = clEnqueueMapBuffer(to.queue, bytes.memory, to.blocking, flags, bytes.offset,
                                       bytes.size, to.wait_count, to.waits, to.done, &status);
    check_on(status, call, bytes);
    region.open(address, bytes.size);
}

CLPP_DETAIL_BODY void enqueue_migrate(const submission& to, cl_mem object, resource* shared,
                                      cl_mem_migration_flags flags) {
    constexpr const char* call = "clEnqueueMigrateMemObjects";
    require_context(context_of(to).get(), owner_of(object), call, "memory object");
    const bool discards = (flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) != 0;
    require_access(shared, whole_region, discards ? access::write : access::read, call);
    note_use(shared, *to.state);
    check(clEnqueueMigrateMemObjects(to.queue, 1, &object, flags, to.wait_count, to.waits, to.done),
          call);
}

CLPP_DETAIL_BODY void enqueue_migrate(const submission& to, const buffer_bytes& bytes,
                                      cl_mem_migration_flags flags) {
    require_buffer_of(context_of(to), bytes, "clEnqueueMigrateMemObjects");
    if (bytes.size == 0) {
        enqueue_nothing(to);
    } else {
        enqueue_migrate(to, bytes.memory, bytes.shared, flags);
    }
}

} // namespace clpp::detail
