/// @file
/// Every verb, in one base class.
#pragma once

#include <clpp/commands/buffer_verbs.hpp>
#include <clpp/commands/kernel_verbs.hpp>
#include <clpp/commands/submission.hpp>
#include <clpp/error.hpp>

namespace clpp::detail {

/// The commands of a queue. On `queue` itself, those that touch host memory return when they are
/// done, and the others at once, with nothing. After `async()` or `after()` none blocks: they
/// return an `event`, a `transfer` if they borrow host memory, or a `pending` result.
template <class Target>
class verbs : public buffer_verbs<Target>, public kernel_verbs<Target> {
public:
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
