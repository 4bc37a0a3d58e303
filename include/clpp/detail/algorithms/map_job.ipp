// A launch of `map_elements`.
#pragma once

#include <clpp/detail/algorithms/job.ipp>
#include <clpp/detail/algorithms/kernels/map_cl.ipp>

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace clpp::detail {

/// A job for `size` elements of the recipe's `item_size`, to which the ranges are yet to be added.
inline job plan_map(algorithm_call& call, const tape& code, std::string_view recipe,
                    std::size_t size, std::size_t item_size) {
    job mapping{call, code, size, tiling_for_map(call.profile(), item_size, code.steps().size())};
    mapping.include({recipe, kernels::map});
    return mapping;
}

/// `bound` is the size of the range that the recipe picks from, if there is one.
inline void run_map(job& mapping, std::size_t bound = 0) {
    if (mapping.size() != 0) {
        mapping.build();
        mapping.launch("map_elements", mapping.groups_for(mapping.size()),
                       static_cast<cl_uint>(bound));
    }
}

/// For `kernels::gather` or `kernels::scatter`.
inline job plan_indexed(algorithm_call& call, const tape& code, std::string_view recipe,
                        const device_range& indices, const device_range& values,
                        const device_range& output) {
    job mapping = plan_map(call, code, recipe, indices.size(),
                           (std::max)(values.type->size, sizeof(cl_uint)));
    mapping.add("indices", indices);
    mapping.add("values", values);
    mapping.add("output", output);
    return mapping;
}

} // namespace clpp::detail
