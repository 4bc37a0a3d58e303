// Sorting and shuffling, without their types.
#pragma once

#include <clpp/detail/algorithms/engine.hpp>

namespace clpp::detail {

/// The recording has "read_element", "write_element" and "precedes". With values, it has
/// "read_value" and "write_value" too.
void run_sort(const call_description& asked);
/// The recording has "read_element", "write_element" and "seed".
void run_shuffle(const call_description& asked);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/sort_calls.ipp>
#endif
