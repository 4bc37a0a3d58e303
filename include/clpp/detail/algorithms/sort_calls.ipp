#pragma once

#include <clpp/detail/algorithms/kernels/shuffle_cl.ipp>
#include <clpp/detail/algorithms/merge_sort.ipp>
#include <clpp/detail/algorithms/sort_calls.hpp>
#include <clpp/detail/algorithms/view_sort.ipp>

#include <vector>

namespace clpp::detail {

CLPP_DETAIL_BODY void run_sort(const call_description& asked) {
    recording code = record_and_check(asked, overlap_rule::in_place);
    if (asked.size == 0) {
        return;
    }
    const std::vector<sort_key> keys = add_key_functions(code);
    run_algorithm(asked, [&](algorithm_call& call) {
        view_sort sorting{call, code, asked.size};
        if (keys.empty()) {
            sorting.by_merging([&](const auto& elements, const auto& carried) {
                return merge_sort{call, code, elements, carried};
            });
        } else {
            sorting.by_digits(keys);
        }
    });
}

CLPP_DETAIL_BODY void run_shuffle(const call_description& asked) {
    const recording code = record_and_check(asked, overlap_rule::in_place);
    if (asked.size == 0) {
        return;
    }
    run_algorithm(asked, [&](algorithm_call& call) {
        element_copy shuffled{call, code, asked.size, kernels::shuffled_origin};
        shuffled.fill();
        shuffled.write_first(asked.size);
    });
}

} // namespace clpp::detail
