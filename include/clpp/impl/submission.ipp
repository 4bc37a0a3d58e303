#pragma once

#include <clpp/detail/event/submission.hpp>

namespace clpp::detail {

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

CLPP_DETAIL_BODY event fence_on(cl_command_queue queue) {
    cl_event done = nullptr;
    enqueue_nothing({queue, CL_FALSE, 0, nullptr, &done});
    return event::adopt(done);
}

} // namespace clpp::detail
