// The algorithms in which each element is on its own, without their types.
#pragma once

#include <clpp/detail/algorithms/engine.hpp>

#include <cstddef>

namespace clpp::detail {

/// The recording has "read_element" and "write_element".
void run_copy(const call_description& asked);
/// The recording has "visit_element".
void run_for_each(const call_description& asked);
/// The recording has "read_element", "write_element", "read_sorted" and "precedes".
void run_lower_bound(const call_description& asked, std::size_t sorted_size);
/// The recording has "read_element", which gives a bin, "clear_bin" and "add_bin".
void run_histogram(const call_description& asked, std::size_t bins);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/map_calls.ipp>
#endif
