// Noticing that this process is a child of one that had started OpenCL.
//
// Such a child has the parent's handles but none of the driver's threads, so whatever waits for the
// driver never returns. That includes some releases, and queues that the child makes for itself.
#pragma once

#include <clpp/detail/base/attributes.hpp>

namespace clpp::detail {

/// It changes only in the child, while that has one thread.
CLPP_DETAIL_SHARED inline constinit bool is_forked_child = false;

/// Called wherever a program may first get at a driver.
void watch_for_fork() noexcept;

[[noreturn]] CLPP_DETAIL_COLD void fail_after_fork(const char* call);

inline void require_own_process(const char* call) {
    if (is_forked_child) [[unlikely]] {
        fail_after_fork(call);
    }
}

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/fork.ipp>
#endif
