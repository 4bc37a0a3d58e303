#pragma once

#include <clpp/coroutine.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY void require_success(const event& awaited, cl_int status) {
    if (status < 0) {
        blame_callback(awaited.get(), status, "co_await");
        fail(status, "co_await", {"the command failed, or one that it waited for"});
    }
}

} // namespace clpp::detail
