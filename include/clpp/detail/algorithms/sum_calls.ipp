#pragma once

#include <clpp/detail/algorithms/patterns.ipp>
#include <clpp/detail/algorithms/result_cell.ipp>
#include <clpp/detail/algorithms/sum_calls.hpp>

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

/// For a recipe whose items are what "read_element" gives.
inline sum_shape shape_of(const algorithm_call& call, const recording& code, element_type sum,
                          bool is_exact) {
    return {call.facts().size_of(sum), call.facts().size_of(code.result_of("read_element")),
            is_exact};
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

CLPP_DETAIL_BODY void run_reduce(const call_description& asked, const result_addresses& result) {
    recording code = record_and_check(asked, overlap_rule::apart);
    const element_type sum = code.result_of("combine");
    const bool has_any_order = adds_integers(code, *code.find("combine"));
    if (has_any_order) {
        code.begin("no_sum", {});
        code.end(code.add(operation::zero, sum));
    }
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& total) {
        sum_job reducing{call,
                         code,
                         asked.size,
                         shape_of(call, code, sum, is_exact(code, sum)),
                         has_any_order ? sum_job::use::add_integers : sum_job::use::reduce,
                         {total.piece(), kernels::plain_weights, kernels::reduce}};
        total.build(reducing);
        reducing.reduce();
    });
}

CLPP_DETAIL_BODY void run_find_first_least(const call_description& asked,
                                           const result_addresses& result) {
    recording code = record_and_check(asked, overlap_rule::apart);
    const element_type element = code.result_of("read_element");
    put_nans_last(code, *code.find("precedes"));
    const element_type pair = add_pair_functions(code, element);
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& index) {
        sum_job reducing{call,
                         code,
                         asked.size,
                         shape_of(call, code, pair, true),
                         sum_job::use::reduce,
                         {index.piece(), kernels::find_first_least}};
        index.build(reducing);
        reducing.reduce();
    });
}

CLPP_DETAIL_BODY void run_scan(const call_description& asked) {
    const recording code = record_and_check(asked, overlap_rule::elementwise);
    if (asked.size == 0) {
        return;
    }
    const element_type sum = code.result_of("combine");
    run_algorithm(asked, [&](algorithm_call& call) {
        sum_job scanning{call,
                         code,
                         asked.size,
                         shape_of(call, code, sum, is_exact(code, sum)),
                         sum_job::use::scan,
                         {kernels::plain_weights, code.find("initial") != nullptr
                                                      ? kernels::exclusive_scan
                                                      : kernels::inclusive_scan}};
        scanning.build();
        scanning.scan();
    });
}

CLPP_DETAIL_BODY void run_copy_if(const call_description& asked, std::size_t room,
                                  const result_addresses& result) {
    const recording code = record_and_check(asked, overlap_rule::apart);
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& count) {
        sum_job selecting{call,
                          code,
                          asked.size,
                          shape_of(call, code, element_type_of<cl_uint>, true),
                          sum_job::use::select,
                          {count.piece(), kernels::counting, kernels::weigh_by_predicate,
                           kernels::compacting_store}};
        count.build(selecting);
        count.require_room(selecting, room);
        selecting.scan();
    });
}

CLPP_DETAIL_BODY void run_selection_in_place(const call_description& asked,
                                             const result_addresses& result) {
    const recording code = record_and_check(asked, overlap_rule::in_place);
    const bool is_partition = code.find("keep") != nullptr;
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& count) {
        sum_job selecting{
            call,
            code,
            asked.size,
            shape_of(call, code, element_type_of<cl_uint>, true),
            sum_job::use::select,
            {count.piece(), kernels::counting,
             is_partition ? kernels::weigh_by_predicate : kernels::weigh_by_difference,
             is_partition ? kernels::partitioning_store : kernels::compacting_store}};
        selecting.define("IN_PLACE", 1);
        const plain_range spare =
            call.reserve(scratch::spare_keys, code.result_of("read_element"), asked.size);
        selecting.add("spare", spare);
        if (is_partition) {
            selecting.add("front", call.reserve(scratch::surveyed, element_type_of<cl_uint>, 1));
        }
        count.build(selecting);
        if (const std::optional<buffer_bytes> elements = call.plain_buffer(code, "read_element")) {
            call.copy(*elements, spare.memory.bytes);
        } else {
            selecting.launch("copy_to_spare", selecting.groups_for(asked.size));
        }
        if (is_partition) {
            selecting.reduce();
        }
        selecting.scan();
    });
}

CLPP_DETAIL_BODY void run_reduce_by_key(const call_description& asked, std::size_t room,
                                        const result_addresses& result) {
    recording code = record_and_check(asked, overlap_rule::apart);
    const element_type value = code.result_of("read_value");
    const element_type pair = add_pair_functions(code, value);
    run_giving(asked, code, result, [&](algorithm_call& call, const result_cell& count) {
        sum_job selecting{call,
                          code,
                          asked.size,
                          shape_of(call, code, pair, is_exact(code, value)),
                          sum_job::use::both,
                          {count.piece(), kernels::reduce_by_key}};
        count.build(selecting);
        count.require_room(selecting, room);
        selecting.scan();
    });
}

} // namespace clpp::detail
