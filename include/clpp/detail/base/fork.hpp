// Noticing that this process is a child of one that had started OpenCL.
//
// Such a child has the parent's handles but none of the driver's threads, so whatever waits for the
// driver never returns. That includes some releases, and queues that the child makes for itself.
#pragma once

#include <clpp/detail/base/attributes.hpp>

namespace clpp::detail {

/// This needs no atomic, because it changes only in the child, while the child has one thread.
CLPP_DETAIL_SHARED inline constinit bool is_forked_child = false;

/// Installs the handler that sets the flag. Called wherever a program may first reach a driver.
void watch_for_fork() noexcept;

[[noreturn]] CLPP_DETAIL_COLD void fail_after_fork(const char* call);

inline void require_own_process(const char* call) {
    if (is_forked_child) [[unlikely]] {
        fail_after_fork(call);
    }
}

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/fork.ipp>
#endif
