// The ranges between which the passes of a sort move keys and values.
#pragma once

#include <clpp/detail/algorithms/job.ipp>
#include <clpp/detail/algorithms/kernels/sort_helpers_cl.ipp>

#include <optional>

namespace clpp::detail {

/// The passes carry values of up to this size. Larger ones follow their indices at the end.
inline constexpr std::size_t largest_carried = sizeof(cl_ulong);

inline void add_routes(job& sorting, const plain_range& keys,
                       const std::optional<plain_range>& values) {
    algorithm_call& call = sorting.call();
    sorting.add("keys", keys);
    sorting.add("spare_keys", call.reserve(scratch::spare_keys, keys.type, sorting.size()));
    sorting.define("PAIRS", values ? 1 : 0);
    if (values) {
        sorting.add("values", *values);
        sorting.add("spare_values",
                    call.reserve(scratch::spare_values, values->type, sorting.size()));
    }
    sorting.include({kernels::routes});
}

} // namespace clpp::detail
