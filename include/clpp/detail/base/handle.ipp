#pragma once

#include <clpp/detail/base/deferred_release.hpp>
#include <clpp/detail/base/handle.hpp>
#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/base/tasks.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY void fail_retain(cl_int status, const char* call, cl_int invalid) {
    if (status != invalid) {
        fail(status, call);
    }
    // Intel's driver calls an object invalid once its last handle is gone
    // (quirk::forgets_released_objects).
    fail(status, call,
         {"the object is gone; some drivers forget one when its last handle dies, even if other "
          "objects depend on it"});
}

CLPP_DETAIL_COLD inline bool release_may_block(cl_command_queue queue) noexcept try {
    return has_quirk(queue, quirk::queue_release_blocks);
} catch (...) {
    return true;
}

CLPP_DETAIL_BODY void release_queue(cl_command_queue queue) noexcept {
    const blocking_release release = [](void* object) noexcept {
        clReleaseCommandQueue(static_cast<cl_command_queue>(object));
    };
    if (this_thread.in_driver_callback && release_may_block(queue)) {
        defer_release(release, queue);
        return;
    }
    release(queue);
    run_deferred_releases();
}

CLPP_DETAIL_BODY void fail_empty(cl_int code, const char* call, const char* noun) {
    fail<argument_error>(code, call,
                         {"the ", noun, " is empty: default-constructed, moved from or detached"});
}

} // namespace clpp::detail
