#pragma once

#include <clpp/memory.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY cl_context owner_of(cl_mem object) {
    return object != nullptr ? query_raw<cl_context>(object, mem_info::context) : nullptr;
}

} // namespace clpp::detail
