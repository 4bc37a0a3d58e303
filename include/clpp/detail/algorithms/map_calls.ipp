#pragma once

#include <clpp/detail/algorithms/map_calls.hpp>
#include <clpp/detail/algorithms/map_job.ipp>

#include <algorithm>
#include <array>

namespace clpp::detail {

CLPP_DETAIL_BODY void run_iota(engine& shared, const tape& code, const device_range& output) {
    run_algorithm(shared, "clpp::algorithms::iota", [&](algorithm_call& call) {
        call.require_ranges({}, {&output});
        job mapping = plan_map(call, code, kernels::iota, output.size(), output.type->size);
        mapping.add("output", output);
        run_map(mapping);
    });
}

CLPP_DETAIL_BODY void run_transform(engine& shared, const tape& code,
                                    std::span<const device_range> inputs,
                                    const device_range& output) {
    run_algorithm(shared, "clpp::algorithms::transform", [&](algorithm_call& call) {
        call.require_ranges(inputs, {&output}, true);
        for (const device_range& input : inputs) {
            call.require_size(input, "input", output.size(), "output");
        }
        job mapping = plan_map(call, code, kernels::transform, output.size(), output.type->size);
        mapping.add_inputs(inputs);
        mapping.add("output", output);
        run_map(mapping);
    });
}

CLPP_DETAIL_BODY void run_gather(engine& shared, const device_range& indices,
                                 const device_range& values, const device_range& output) {
    run_algorithm(shared, "clpp::algorithms::gather", [&](algorithm_call& call) {
        call.require_ranges(std::array{indices, values}, {&output});
        call.require_size(indices, "range of indices", output.size(), "output");
        const tape no_callables;
        job mapping = plan_indexed(call, no_callables, kernels::gather, indices, values, output);
        run_map(mapping, values.size());
    });
}

CLPP_DETAIL_BODY void run_scatter(engine& shared, const device_range& values,
                                  const device_range& indices, const device_range& output) {
    run_algorithm(shared, "clpp::algorithms::scatter", [&](algorithm_call& call) {
        call.require_ranges(std::array{values, indices}, {&output});
        call.require_size(indices, "range of indices", values.size(), "input");
        const tape no_callables;
        job mapping = plan_indexed(call, no_callables, kernels::scatter, indices, values, output);
        run_map(mapping, output.size());
    });
}

CLPP_DETAIL_BODY void run_lower_bound(engine& shared, const tape& code, const device_range& sorted,
                                      const device_range& values, const device_range& output) {
    run_algorithm(shared, "clpp::algorithms::lower_bound", [&](algorithm_call& call) {
        call.require_ranges({&sorted, 1}, {&output});
        call.require_ranges({&values, 1}, {&output}, true);
        call.require_size(values, "range of values", output.size(), "output");
        constexpr std::size_t one_search_each = SIZE_MAX;
        job mapping = plan_map(call, code, kernels::lower_bound, values.size(), one_search_each);
        mapping.add("sorted", sorted);
        mapping.add("values", values);
        mapping.add("output", output);
        run_map(mapping, sorted.size());
    });
}

CLPP_DETAIL_BODY void run_histogram(engine& shared, const tape& code, const device_range& values,
                                    const device_range& counts) {
    run_algorithm(shared, "clpp::algorithms::histogram", [&](algorithm_call& call) {
        call.require_ranges({&values, 1}, {&counts});
        job counting{call, code, values.size(),
                     tiling_for_map(call.profile(), sizeof(cl_uint), code.steps().size())};
        counting.add("values", values);
        counting.add("output", counts);
        counting.define("LOCAL_BINS",
                        (std::min)(std::size_t{4096}, call.profile().local_bytes / 8));
        counting.include({kernels::histogram});
        counting.build();
        call.clear(counts.bytes);
        if (values.size() != 0) {
            counting.launch("count_bins", counting.shares_for(values.size()),
                            static_cast<cl_uint>(counts.size()));
        }
    });
}

} // namespace clpp::detail
