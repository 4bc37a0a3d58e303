#pragma once

#include <clpp/detail/handle.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY void fail_retain(cl_int status, const char* call, cl_int invalid) {
    if (status != invalid) {
        fail(status, call);
    }
    // See quirk::forgets_released_objects.
    fail(status, call,
         {"the object is gone; some drivers forget one when its last handle dies, even if other "
          "objects depend on it"});
}

CLPP_DETAIL_BODY void fail_empty(cl_int code, const char* call, const char* noun) {
    fail<argument_error>(code, call,
                         {"the ", noun, " is empty: default-constructed, moved from or detached"});
}

} // namespace clpp::detail
