/// @file
/// Every verb, in one base class.
#pragma once

#include <clpp/detail/commands/buffer_verbs.hpp>
#include <clpp/detail/commands/dispatch.hpp>
#include <clpp/detail/commands/grid_verbs.hpp>
#include <clpp/detail/commands/image_verbs.hpp>
#include <clpp/detail/commands/kernel_verbs.hpp>
#include <clpp/detail/commands/making_verbs.hpp>
#include <clpp/detail/commands/pointer_verbs.hpp>
#include <clpp/detail/commands/refused_verbs.hpp>
#include <clpp/error.hpp>

#include <concepts>
#include <type_traits>

namespace clpp {
class command_buffer;
class semaphore;
} // namespace clpp

namespace clpp::detail {

/// The commands of a queue. On `queue` itself, those that touch host memory return when they are
/// done, and the others at once, with nothing. After `async()` or `after()` none blocks: they
/// return an `event`, a `transfer` if they borrow host memory, or a `pending` result.
template <class Target>
class verbs : public buffer_verbs<Target>,
              public grid_verbs<Target>,
              public image_verbs<Target>,
              public pointer_verbs<Target>,
              public making_verbs<Target>,
              public kernel_verbs<Target>,
              public refused_verbs<Target> {
public:
    using buffer_verbs<Target>::read, grid_verbs<Target>::read, image_verbs<Target>::read,
        pointer_verbs<Target>::read;
    using buffer_verbs<Target>::write, grid_verbs<Target>::write, image_verbs<Target>::write,
        pointer_verbs<Target>::write;
    using buffer_verbs<Target>::copy, grid_verbs<Target>::copy, image_verbs<Target>::copy,
        pointer_verbs<Target>::copy;
    using buffer_verbs<Target>::fill, grid_verbs<Target>::fill, image_verbs<Target>::fill,
        pointer_verbs<Target>::fill;
    using buffer_verbs<Target>::map, image_verbs<Target>::map;
    using buffer_verbs<Target>::write_at, making_verbs<Target>::filled;
    using pointer_verbs<Target>::migrate;
    using kernel_verbs<Target>::launch;
    using refused_verbs<Target>::read, refused_verbs<Target>::write, refused_verbs<Target>::copy,
        refused_verbs<Target>::fill, refused_verbs<Target>::launch, refused_verbs<Target>::write_at,
        refused_verbs<Target>::filled;

    /// Moves a buffer or image to this queue's device ahead of its use, or with
    /// CL_MIGRATE_MEM_OBJECT_HOST, to the host.
    template <class Memory>
    auto migrate(const memory_object<Memory>& elements, cl_mem_migration_flags flags = 0) const {
        const auto& object = static_cast<const Memory&>(elements);
        return dispatch::command(target(), {"migrate"}, [&](const submission& to) {
            if constexpr (readable_buffer<Memory>) {
                enqueue_migrate(to, detail::bytes_of(object), flags);
            } else {
                enqueue_migrate(to, raw(object, "clEnqueueMigrateMemObjects"), resource_of(object),
                                flags);
            }
        });
    }

    /// Runs the commands of a `command_buffer`, in order.
    template <std::same_as<command_buffer> Commands>
    auto replay(const Commands& commands) const {
        return dispatch::command(target(), {"replay"},
                                 [&](const submission& to) { commands.replay(to); });
    }

    /// Holds up the queue, though not the host, until another API signals the `semaphore`, and
    /// resets that. The other API must have submitted its signal already.
    template <std::same_as<semaphore> Semaphore>
    auto wait(const Semaphore& awaited) const {
        return dispatch::command(target(), {"wait"},
                                 [&](const submission& to) { awaited.wait(to); });
    }

    /// Signals a `semaphore` after the commands so far, and flushes the queue, so that another API
    /// may submit its wait at once.
    template <std::same_as<semaphore> Semaphore>
    auto signal(const Semaphore& signalled) const {
        return dispatch::command(target(), {"signal"},
                                 [&](const submission& to) { signalled.signal(to); });
    }

    /// Enqueues with a C function for which clpp has no verb, such as one of an extension. It is
    /// called as `function(queue, args..., wait_count, waits, event)`; errors name it `call`.
    template <class Function, class... Args>
        requires std::is_invocable_r_v<cl_int, const Function&, cl_command_queue, const Args&...,
                                       cl_uint, const cl_event*, cl_event*>
    auto enqueue(const char* call, const Function& function, const Args&... args) const {
        return dispatch::command(target(), {call}, [&](const submission& to) {
            check(function(to.queue, args..., to.wait_count, to.waits, to.done), call);
        });
    }

    /// Holds up every later command of the queue until all earlier ones are done, or after
    /// `after()`, until those events are.
    auto barrier() const {
        return dispatch::command(target(), {"barrier"},
                                 [](const submission& to) { enqueue_barrier(to); });
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }
};

} // namespace clpp::detail
