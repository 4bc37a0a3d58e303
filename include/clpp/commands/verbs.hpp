/// @file
/// Every verb, in one base class.
#pragma once

#include <clpp/commands/buffer_verbs.hpp>
#include <clpp/commands/grid_verbs.hpp>
#include <clpp/commands/image_verbs.hpp>
#include <clpp/commands/kernel_verbs.hpp>
#include <clpp/commands/submission.hpp>
#include <clpp/error.hpp>

namespace clpp::detail {

/// The commands of a queue. On `queue` itself, those that touch host memory return when they are
/// done, and the others at once, with nothing. After `async()` or `after()` none blocks: they
/// return an `event`, a `transfer` if they borrow host memory, or a `pending` result.
template <class Target>
class verbs : public buffer_verbs<Target>,
              public grid_verbs<Target>,
              public image_verbs<Target>,
              public kernel_verbs<Target> {
public:
    using buffer_verbs<Target>::read, grid_verbs<Target>::read, image_verbs<Target>::read;
    using buffer_verbs<Target>::write, grid_verbs<Target>::write, image_verbs<Target>::write;
    using buffer_verbs<Target>::copy, grid_verbs<Target>::copy, image_verbs<Target>::copy;
    using buffer_verbs<Target>::fill, image_verbs<Target>::fill;
    using buffer_verbs<Target>::map, image_verbs<Target>::map;

    /// Moves a buffer or image to this queue's device ahead of its use, or with
    /// CL_MIGRATE_MEM_OBJECT_HOST, to the host.
    template <any_memory Memory>
    auto migrate(const Memory& object, cl_mem_migration_flags flags = 0) const {
        return dispatch::command(
            static_cast<const Target&>(*this), {"migrate"}, [&](const submission& to) {
                constexpr const char* call = "clEnqueueMigrateMemObjects";
                if constexpr (readable_buffer<Memory>) {
                    require_usable(to, detail::bytes_of(object), call);
                    if (object.empty()) {
                        return enqueue_nothing(to);
                    }
                }
                cl_mem moved = raw(object, call);
                require_context(context_of(to.queue), owner_of(moved), call, "memory object");
                check(clEnqueueMigrateMemObjects(to.queue, 1, &moved, flags, to.wait_count,
                                                 to.waits, to.done),
                      call);
            });
    }

    /// Holds up every later command of the queue until all earlier ones are done, or after
    /// `after()`, until those events are.
    auto barrier() const { // NOLINT(modernize-use-nodiscard): its event is optional
        return dispatch::command(
            static_cast<const Target&>(*this), {"barrier"}, [](const submission& to) {
                check(clEnqueueBarrierWithWaitList(to.queue, to.wait_count, to.waits, to.done),
                      "clEnqueueBarrierWithWaitList");
            });
    }
};

} // namespace clpp::detail
