#pragma once

#include <clpp/detail/algorithms/kernels/histogram_cl.ipp>
#include <clpp/detail/algorithms/kernels/search_cl.ipp>
#include <clpp/detail/algorithms/map_calls.hpp>
#include <clpp/detail/algorithms/map_job.ipp>
#include <clpp/detail/algorithms/patterns.ipp>
#include <clpp/detail/algorithms/wide_loads.ipp>

#include <algorithm>
#include <bit>

namespace clpp::detail {

CLPP_DETAIL_BODY void run_copy(const call_description& asked) {
    const recording code = record_and_check(asked, overlap_rule::elementwise);
    // A work-item takes more elements if they are narrower in memory than in its registers.
    const std::size_t held = code.result_of("read_element").size;
    const std::size_t loaded = bytes_loaded_by(code, *code.find("read_element"));
    const std::size_t item_size = loaded == 0 ? held : std::clamp(loaded, held / 4, held);
    run_algorithm(asked, [&](algorithm_call& call) {
        run_map(call, code, {kernels::copy}, asked.size, item_size);
    });
}

CLPP_DETAIL_BODY void run_for_each(const call_description& asked) {
    const recording code = record_and_check(asked, overlap_rule::for_each);
    run_algorithm(asked, [&](algorithm_call& call) {
        run_map(call, code, {kernels::for_each}, asked.size, one_item_each);
    });
}

CLPP_DETAIL_BODY void run_lower_bound(const call_description& asked, std::size_t sorted_size) {
    require_countable(sorted_size, asked.name);
    recording code = record_and_check(asked, overlap_rule::elementwise);
    put_nans_last(code, *code.find("precedes"));
    run_algorithm(asked, [&](algorithm_call& call) {
        const device_profile& profile = call.profile();
        const std::size_t room =
            table_bytes(profile) / call.facts().size_of(code.result_of("read_sorted"));
        if (profile.is_serial || room == 0 || asked.size == 0) {
            run_map(call, code, {kernels::binary_search, kernels::lower_bound}, asked.size,
                    one_item_each, sorted_size);
            return;
        }
        job searching{call, code, asked.size, {group_of_up_to(512, profile), 1}};
        searching.define("SAMPLES", room);
        searching.include({kernels::binary_search, kernels::sampled_lower_bound});
        searching.build();
        const std::size_t shares = searching.shares_for(asked.size, 4);
        // More samples than searches would cost a work-group more than they save.
        const std::size_t samples = (std::min)(room, asked.size / shares);
        searching.launch("search_elements", shares, static_cast<cl_uint>(sorted_size),
                         static_cast<cl_uint>((sorted_size / samples) + 1));
    });
}

CLPP_DETAIL_BODY void run_histogram(const call_description& asked, std::size_t bins) {
    const auto bound = static_cast<cl_uint>(require_countable(bins, asked.name));
    recording code = record_and_check(asked, overlap_rule::in_place);
    const element_loads loads{code};
    run_algorithm(asked, [&](algorithm_call& call) {
        const device_profile& profile = call.profile();
        job counting{call, code, asked.size,
                     tiling_for_histogram(profile, loads.item_size(profile), code.steps().size())};
        const std::size_t items = loads.add_to(counting);
        const std::size_t counters = table_bytes(profile) / sizeof(cl_uint);
        counting.define("COUNTERS", counters);
        counting.include(
            {kernels::histogram_visitor, kernels::visit_in_any_order, kernels::histogram});
        counting.build();
        counting.launch("clear_bins", counting.groups_for(bins), bound);
        const std::size_t shares = counting.shares_for(items, 4);
        if (bins > counters) {
            counting.launch("count_many_bins", shares, bound);
        } else if (bins != 0) {
            // A GPU's local memory has up to 32 banks, so with as many copies no two lanes meet.
            const std::size_t copies = (std::min)(
                {std::bit_floor(counters / bins), counting.tiles().group, std::size_t{32}});
            counting.launch("count_few_bins", shares, bound, static_cast<cl_uint>(copies));
        }
    });
}

} // namespace clpp::detail
