// The algorithms that look for the element of a rank, without their types.
//
// Each recording has "read_element", "write_element" and "precedes".
#pragma once

#include <clpp/detail/algorithms/engine.hpp>

#include <cstddef>

namespace clpp::detail {

/// Writes the first `count` elements in that order.
void run_top_k(const call_description& asked, std::size_t count);
void run_nth_element(const call_description& asked, std::size_t nth);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/rank_calls.ipp>
#endif
