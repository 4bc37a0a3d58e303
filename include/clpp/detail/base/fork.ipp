#pragma once

#include <clpp/detail/base/fork.hpp>
#include <clpp/error.hpp>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace clpp::detail {

CLPP_DETAIL_BODY void watch_for_fork() noexcept {
#ifndef _WIN32
    [[maybe_unused]] static const int once =
        ::pthread_atfork(nullptr, nullptr, [] { is_forked_child = true; });
#endif
}

CLPP_DETAIL_BODY void fail_after_fork(const char* call) {
    fail(CL_INVALID_OPERATION, call,
         {"this process was forked from one that had started OpenCL, and lacks the driver's "
          "threads; fork before the first call, or exec"});
}

} // namespace clpp::detail
