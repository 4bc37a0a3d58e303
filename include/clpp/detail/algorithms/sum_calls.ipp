#pragma once

#include <clpp/detail/algorithms/kernels/by_key_cl.ipp>
#include <clpp/detail/algorithms/kernels/selection_cl.ipp>
#include <clpp/detail/algorithms/kernels/sums_cl.ipp>
#include <clpp/detail/algorithms/patterns.ipp>
#include <clpp/detail/algorithms/result_cell.ipp>
#include <clpp/detail/algorithms/sum_calls.hpp>
#include <clpp/detail/algorithms/wide_loads.ipp>

#include <algorithm>
#include <concepts>
#include <optional>

namespace clpp::detail {

/// Whether the sums of a type are the same in any grouping.
inline bool is_exact(const recording& code, element_type type) {
    const auto members = code.members_of(type);
    return type.is_tuple()
               ? std::all_of(members.begin(), members.end(),
                             [&](const auto& member) { return is_exact(code, member.type); })
               : type.is_integer() || type.is_bool();
}

/// The size in the kernels of what a recorded function gives.
inline std::size_t size_of_result(const algorithm_call& call, const recording& code,
                                  std::string_view function) {
    return call.facts().size_of(code.result_of(function));
}

/// Adds "make_pair", "first_of" and "second_of", for pairs of a `uint` and a `value`.
inline element_type add_pair_functions(recording& code, element_type value) {
    const value_id first = code.begin("make_pair", {element_type_of<cl_uint>, value});
    code.end(code.add_tuple({first, first + 1}));
    const element_type pair = code.result_of("make_pair");
    code.end(code.add_tuple_member(code.begin("first_of", {pair}), 0));
    code.end(code.add_tuple_member(code.begin("second_of", {pair}), 1));
    return pair;
}

/// Runs `work`, unless there are no elements, and delivers the value that its kernels give.
void run_giving(const call_description& asked, const recording& code,
                const result_addresses& result,
                const std::invocable<algorithm_call&, const result_cell&> auto& work) {
    run_algorithm(asked, [&](algorithm_call& call) {
        const result_cell cell{call, code, result};
        if (asked.size == 0) {
            cell.deliver_initial();
        } else {
            work(call, cell);
            cell.deliver();
        }
    });
}

/// For a recipe whose sums, of `sum_size` bytes, are the same in any order and grouping.
inline void reduce_in_any_order(algorithm_call& call, const recording& code, std::size_t size,
                                const element_loads& loads, const result_cell& result,
                                std::size_t sum_size,
                                std::initializer_list<std::string_view> recipe) {
    const tiling tiles = tiling_for_any_order(call.profile(), sum_size,
                                              loads.item_size(call.profile()), code.steps().size());
    sum_job reducing{call, code, size, tiles, false, recipe};
    const std::size_t shares = reducing.shares_for(loads.add_to(reducing), 16);
    reducing.regroup(shares, shares);
    reducing.include(
        {kernels::sum_visitor, kernels::visit_in_any_order, kernels::reduce_in_any_order});
    result.build(reducing, sum_size);
    reducing.reduce();
}

CLPP_DETAIL_BODY void run_reduce(const call_description& asked, const result_addresses& result) {
    recording code = record_and_check(asked, overlap_rule::apart);
    const element_type sum = code.result_of("combine");
    std::optional<element_loads> in_any_order;
    const bool adds = adds_numbers(code, *code.find("combine"));
    if (adds && is_exact(code, sum)) {
        in_any_order.emplace(code);
        code.begin("no_sum", {});
        code.end(code.add(operation::zero, sum));
    }
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& total) {
        const std::size_t sum_size = call.facts().size_of(sum);
        const auto recipe = {total.piece(), kernels::plain_weights, kernels::reduce};
        if (in_any_order) {
            reduce_in_any_order(call, code, asked.size, *in_any_order, total, sum_size, recipe);
            return;
        }
        const tiling tiles = tiling_for_sums(call.profile(), sum_size, is_exact(code, sum), false);
        sum_job reducing{call, code, asked.size, tiles, false, recipe};
        constexpr std::size_t columns = 16;
        if (!tiles.is_serial()) {
            reducing.include({kernels::tile_sums});
        } else if (adds && sum.is_scalar() && !sum.is_half() &&
                   most_items_for(code.steps().size()) >= columns) {
            const std::size_t sums = tiles.tiles(divide_up(asked.size, columns));
            reducing.regroup((std::min)(reducing.shares_for(asked.size), sums), sums);
            reducing.alias("row_t", element_type::number(sum.kind, sum.size, columns));
            reducing.include({kernels::serial_row_reduce});
        } else {
            reducing.include({kernels::serial_tile_sum, kernels::serial_reduce});
        }
        total.build(reducing, sum_size);
        reducing.reduce();
    });
}

CLPP_DETAIL_BODY void run_find_first_least(const call_description& asked,
                                           const result_addresses& result) {
    recording code = record_and_check(asked, overlap_rule::apart);
    put_nans_last(code, *code.find("precedes"));
    const element_type pair = add_pair_functions(code, code.result_of("read_element"));
    const element_loads loads{code};
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& index) {
        reduce_in_any_order(call, code, asked.size, loads, index, call.facts().size_of(pair),
                            {index.piece(), kernels::find_first_least});
    });
}

CLPP_DETAIL_BODY void run_scan(const call_description& asked) {
    const recording code = record_and_check(asked, overlap_rule::elementwise);
    if (asked.size == 0) {
        return;
    }
    const bool is_sum_exact = is_exact(code, code.result_of("combine"));
    const std::string_view store =
        code.find("initial") != nullptr ? kernels::exclusive_scan : kernels::inclusive_scan;
    run_algorithm(asked, [&](algorithm_call& call) {
        const std::size_t sum_size = size_of_result(call, code, "combine");
        const tiling tiles = tiling_for_sums(call.profile(), sum_size, is_sum_exact, true);
        sum_job scanning{call, code, asked.size, tiles, true, {kernels::plain_weights, store}};
        if (tiles.is_serial()) {
            scanning.define("EXACT", is_sum_exact ? 1 : 0);
            scanning.include(
                {kernels::serial_tile_sum, kernels::serial_reduce, kernels::serial_scan});
        } else {
            scanning.include({kernels::tile_sums});
        }
        scanning.build(sum_size);
        scanning.scan();
    });
}

/// A job with the kernels of selection_cl.ipp.
inline sum_job plan_selection(algorithm_call& call, const recording& code, std::size_t size,
                              const result_cell& count, bool may_wait) {
    const tiling tiles =
        tiling_for_compaction(call.profile(), size_of_result(call, code, "read_element"),
                              sizeof(cl_uint), true, may_wait && call.profile().groups_may_wait);
    const std::string_view choice =
        code.find("keep") != nullptr ? kernels::by_predicate : kernels::by_difference;
    sum_job selecting{call, code,
                      size, tiles,
                      true, {count.piece(), kernels::count_sums, choice, kernels::selection}};
    if (tiles.is_serial()) {
        selecting.include(
            {kernels::serial_tile_sum, kernels::serial_reduce, kernels::serial_selection});
    } else {
        selecting.include({kernels::choose_in_tile, kernels::tile_selection});
    }
    return selecting;
}

CLPP_DETAIL_BODY void run_copy_if(const call_description& asked, std::size_t room,
                                  const result_addresses& result) {
    const recording code = record_and_check(asked, overlap_rule::apart);
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& count) {
        sum_job selecting = plan_selection(call, code, asked.size, count, true);
        selecting.define("PARTITIONS", 0);
        count.build(selecting, sizeof(cl_uint));
        count.require_room(selecting, room);
        selecting.scan();
    });
}

CLPP_DETAIL_BODY void run_selection_in_place(const call_description& asked,
                                             const result_addresses& result) {
    const recording code = record_and_check(asked, overlap_rule::in_place);
    const bool is_partition = code.find("keep") != nullptr;
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& count) {
        // A partition writes to later tiles too, so waiting for the earlier ones would not help.
        sum_job selecting = plan_selection(call, code, asked.size, count, !is_partition);
        selecting.define("PARTITIONS", is_partition ? 1 : 0);
        if (selecting.tiles().waits) {
            count.build(selecting, sizeof(cl_uint));
            selecting.scan();
            return;
        }
        selecting.define("THROUGH_SPARE", 1);
        selecting.add(
            "spare", call.reserve(scratch::spare_keys, code.result_of("read_element"), asked.size));
        selecting.include({kernels::move_from_spare});
        count.build(selecting, sizeof(cl_uint));
        selecting.launch_on_elements("select_into_spare");
        selecting.scan_tile_sums();
        selecting.launch_on_elements("move_from_spare");
    });
}

CLPP_DETAIL_BODY void run_reduce_by_key(const call_description& asked, std::size_t room,
                                        const result_addresses& result) {
    recording code = record_and_check(asked, overlap_rule::apart);
    const element_type pair = add_pair_functions(code, code.result_of("read_value"));
    const bool is_sum_exact = is_exact(code, pair);
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& count) {
        const std::size_t sum_size = call.facts().size_of(pair);
        const tiling tiles = tiling_for_compaction(
            call.profile(),
            size_of_result(call, code, "read_element") + size_of_result(call, code, "read_value"),
            sum_size, is_sum_exact, call.profile().groups_may_wait);
        const auto recipe = {count.piece(), kernels::by_difference, kernels::reduce_by_key};
        sum_job reducing{call, code, asked.size, tiles, true, recipe};
        if (tiles.is_serial()) {
            reducing.include({kernels::serial_reduce_by_key, kernels::serial_reduce});
        } else {
            reducing.include({kernels::choose_in_tile, kernels::tile_reduce_by_key});
        }
        count.build(reducing, sum_size);
        count.require_room(reducing, room);
        reducing.scan();
    });
}

} // namespace clpp::detail
