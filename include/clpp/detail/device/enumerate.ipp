// Lists of platforms and devices, which the C API hands out in two calls: a count, then the
// handles.
#pragma once

#include <clpp/detail/base/handle.hpp>
#include <clpp/detail/info/answer.hpp>

#include <concepts>
#include <cstddef>
#include <vector>

namespace clpp::detail {

/// Adopts the handles that `list(capacity, handles, count_ret)` hands out, in the manner of
/// clGetDeviceIDs. The status `none` stands for an empty list.
template <any_handle Handle, std::invocable<cl_uint, typename Handle::raw_type*, cl_uint*> List>
CLPP_DETAIL_COLD std::vector<Handle> enumerate(const char* call, cl_int none, const List& list) {
    using raw_type = typename Handle::raw_type;
    cl_uint size = 0;
    const cl_int status = list(0, nullptr, &size);
    if (status != none) {
        check(status, call);
    }
    if (status != CL_SUCCESS || size == 0) {
        return {};
    }
    require_plausible_size(size * sizeof(void*));
    // Both are allocated first: nothing may throw between the call and the adoption.
    std::vector<raw_type> ids(size);
    std::vector<Handle> handles(size);
    check(list(size, ids.data(), &size), call);
    for (std::size_t i = 0; i < handles.size(); ++i) {
        handles[i] = Handle::adopt(ids[i]);
    }
    while (handles.size() > size) {
        handles.pop_back();
    }
    return handles;
}

} // namespace clpp::detail
