// Reductions, scans and selections, without their types.
//
// Each recording has "read_element". If the algorithm gives a value, it has "initial" too, which is
// the value for no elements.
#pragma once

#include <clpp/detail/algorithms/engine.hpp>

#include <cstddef>

namespace clpp::detail {

/// With "combine".
void run_reduce(const call_description& asked, const result_addresses& result);
/// With "precedes".
void run_find_first_least(const call_description& asked, const result_addresses& result);
/// With "precedes", and "follows" for the opposite order.
void run_find_extremes(const call_description& asked, const result_addresses& result);
/// With "combine" and "write_element". It is exclusive if there is an "initial".
void run_scan(const call_description& asked);
/// With "keep" and "write_element", for an output of `room` elements.
void run_copy_if(const call_description& asked, std::size_t room, const result_addresses& result);
/// With "write_element", and either "keep" or, for `unique`, "equal".
void run_removal(const call_description& asked, const result_addresses& result);
/// With "write_element" and "keep".
void run_partition(const call_description& asked, const result_addresses& result);
/// With "write_element" and "equal" for the keys; "read_value", "write_value" and "combine_values".
void run_reduce_by_key(const call_description& asked, std::size_t room,
                       const result_addresses& result);
/// The same without a "write_element". It is exclusive if there is an "initial".
void run_scan_by_key(const call_description& asked);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/sum_calls.ipp>
#endif
