#pragma once

#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/quirks.hpp>

#include <utility>

namespace clpp::detail {

CLPP_DETAIL_BODY void spare_event::hand_to_gates() const noexcept { adopt_command(queue_, done_); }

CLPP_DETAIL_BODY bool is_in_order(cl_command_queue queue) {
    return (query<queue_info, CL_QUEUE_PROPERTIES>(getter_of(queue)) &
            CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

CLPP_DETAIL_BODY void enqueue_nothing(const submission& to) {
    if (to.done != nullptr || to.wait_count != 0) {
        check(clEnqueueMarkerWithWaitList(to.queue, to.wait_count, to.waits, to.done),
              "clEnqueueMarkerWithWaitList");
    }
}

CLPP_DETAIL_BODY queue_reference queue_for_event(cl_command_queue queue) {
    return queue_reference::retain(has_quirk(queue, quirk::events_need_their_queue) ? queue
                                                                                    : nullptr);
}

CLPP_DETAIL_BODY event fence_on(cl_command_queue queue) {
    queue_reference kept = queue_for_event(queue);
    cl_event done = nullptr;
    enqueue_nothing({queue, CL_FALSE, 0, nullptr, &done});
    return adopt_command(queue, done, std::move(kept));
}

} // namespace clpp::detail
