/// @file
/// Every command, in one base class.
#pragma once

#include <clpp/allocating_commands.hpp>
#include <clpp/buffer_commands.hpp>
#include <clpp/detail/queue/dispatch.hpp>
#include <clpp/detail/queue/misuses.hpp>
#include <clpp/error.hpp>
#include <clpp/grid_commands.hpp>
#include <clpp/image_commands.hpp>
#include <clpp/kernel_commands.hpp>
#include <clpp/pointer_commands.hpp>

#include <concepts>
#include <type_traits>

namespace clpp {

class command_buffer;
class semaphore;

/// The commands of a queue. On `queue` itself, those that touch host memory return when they are
/// done, and the others at once, with nothing. After `async()` or `after()` none blocks: they
/// return an `event`, a `transfer` if they borrow host memory, or a `pending` result.
template <class Target>
class queue_commands : public buffer_commands<Target>,
                       public grid_commands<Target>,
                       public image_commands<Target>,
                       public pointer_commands<Target>,
                       public allocating_commands<Target>,
                       public kernel_commands<Target>,
                       public detail::misuses<Target> {
public:
    using buffer_commands<Target>::read, grid_commands<Target>::read, image_commands<Target>::read,
        pointer_commands<Target>::read;
    using buffer_commands<Target>::write, grid_commands<Target>::write,
        image_commands<Target>::write, pointer_commands<Target>::write;
    using buffer_commands<Target>::copy, grid_commands<Target>::copy, image_commands<Target>::copy,
        pointer_commands<Target>::copy;
    using buffer_commands<Target>::fill, grid_commands<Target>::fill, image_commands<Target>::fill,
        pointer_commands<Target>::fill;
    using buffer_commands<Target>::map, image_commands<Target>::map;
    using buffer_commands<Target>::write_at, allocating_commands<Target>::filled;
    using pointer_commands<Target>::migrate;
    using kernel_commands<Target>::launch;
    using detail::misuses<Target>::read, detail::misuses<Target>::write,
        detail::misuses<Target>::copy, detail::misuses<Target>::fill,
        detail::misuses<Target>::launch, detail::misuses<Target>::write_at,
        detail::misuses<Target>::filled;

    /// Moves a buffer or image to this queue's device ahead of its use, or with
    /// CL_MIGRATE_MEM_OBJECT_HOST, to the host.
    template <class Memory>
    auto migrate(const detail::memory_object<Memory>& elements,
                 cl_mem_migration_flags flags = 0) const {
        const auto& object = static_cast<const Memory&>(elements);
        return detail::dispatch::command(target(), {"migrate"}, [&](const detail::submission& to) {
            if constexpr (detail::readable_buffer<Memory>) {
                detail::enqueue_migrate(to, detail::bytes_of(object), flags);
            } else {
                detail::enqueue_migrate(to, detail::raw(object, "clEnqueueMigrateMemObjects"),
                                        detail::resource_of(object), flags);
            }
        });
    }

    /// Runs the commands of a `command_buffer`, in order.
    template <std::same_as<command_buffer> Commands>
    auto replay(const Commands& commands) const {
        return detail::dispatch::command(
            target(), {"replay"}, [&](const detail::submission& to) { commands.replay(to); });
    }

    /// Holds up the queue, though not the host, until another API signals the `semaphore`, and
    /// resets that. The other API must have submitted its signal already.
    template <std::same_as<semaphore> Semaphore>
    auto wait(const Semaphore& awaited) const {
        return detail::dispatch::command(target(), {"wait"},
                                         [&](const detail::submission& to) { awaited.wait(to); });
    }

    /// Signals a `semaphore` after the commands so far, and flushes the queue, so that another API
    /// may submit its wait at once.
    template <std::same_as<semaphore> Semaphore>
    auto signal(const Semaphore& signalled) const {
        return detail::dispatch::command(
            target(), {"signal"}, [&](const detail::submission& to) { signalled.signal(to); });
    }

    /// Enqueues with a C function for which clpp has no command, such as one of an extension. It is
    /// called as `function(queue, args..., wait_count, waits, event)`; errors name it `call`.
    template <class Function, class... Args>
        requires std::is_invocable_r_v<cl_int, const Function&, cl_command_queue, const Args&...,
                                       cl_uint, const cl_event*, cl_event*>
    auto enqueue(const char* call, const Function& function, const Args&... args) const {
        return detail::dispatch::command(target(), {call}, [&](const detail::submission& to) {
            check(function(to.queue, args..., to.wait_count, to.waits, to.done), call);
        });
    }

    /// Holds up every later command of the queue until all earlier ones are done, or after
    /// `after()`, until those events are.
    auto barrier() const {
        return detail::dispatch::command(target(), {"barrier"}, [](const detail::submission& to) {
            detail::enqueue_barrier(to);
        });
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }
};

} // namespace clpp
