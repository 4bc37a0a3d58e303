#pragma once

#include <clpp/coroutine.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY void require_success(cl_int status) {
    if (status < 0) {
        fail(status, "co_await", {"the command failed, or one that it waited for"});
    }
}

} // namespace clpp::detail
