#pragma once

#include <clpp/detail/algorithms/map_calls.hpp>
#include <clpp/detail/algorithms/map_job.ipp>
#include <clpp/detail/algorithms/patterns.ipp>

#include <algorithm>

namespace clpp::detail {

CLPP_DETAIL_BODY void run_copy(const call_description& asked) {
    const recording code = record_and_check(asked, overlap_rule::elementwise);
    run_algorithm(asked, [&](algorithm_call& call) {
        run_map(call, code, kernels::copy, asked.size, code.result_of("read_element").size);
    });
}

CLPP_DETAIL_BODY void run_for_each(const call_description& asked) {
    const recording code = record_and_check(asked, overlap_rule::for_each);
    run_algorithm(asked, [&](algorithm_call& call) {
        run_map(call, code, kernels::for_each, asked.size, one_item_each);
    });
}

CLPP_DETAIL_BODY void run_lower_bound(const call_description& asked, std::size_t sorted_size) {
    require_countable(sorted_size, asked.name);
    recording code = record_and_check(asked, overlap_rule::elementwise);
    put_nans_last(code, *code.find("precedes"));
    run_algorithm(asked, [&](algorithm_call& call) {
        run_map(call, code, kernels::lower_bound, asked.size, one_item_each, sorted_size);
    });
}

CLPP_DETAIL_BODY void run_histogram(const call_description& asked, std::size_t bins) {
    const auto bound = static_cast<cl_uint>(require_countable(bins, asked.name));
    const recording code = record_and_check(asked, overlap_rule::in_place);
    run_algorithm(asked, [&](algorithm_call& call) {
        job counting{call, code, asked.size,
                     tiling_for_items(call.profile(), sizeof(cl_uint), code.steps().size())};
        counting.define("LOCAL_BINS",
                        (std::min)(std::size_t{4096}, call.profile().local_bytes / 8));
        counting.include({kernels::histogram});
        counting.build();
        counting.launch("clear_bins", counting.groups_for(bins), bound);
        counting.launch("count_bins", counting.shares_for(asked.size), bound);
    });
}

} // namespace clpp::detail
